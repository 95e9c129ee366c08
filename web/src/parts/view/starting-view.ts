/** The defaults, with what `given` has of the same name and type. Any program may have written it. */
export function overlaid<Settings extends object>(defaults: Settings, given: unknown): Settings {
  const entries = Object.entries(defaults).map(([name, value]: [string, unknown]) => {
    const other = (given as Record<string, unknown> | null | undefined)?.[name];
    return [name, typeof other === typeof value ? other : value];
  });
  return Object.fromEntries(entries) as Settings;
}
