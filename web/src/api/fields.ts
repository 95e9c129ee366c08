// Requests as the page's forms hold them.

type Described = Record<string, object>;

/** Copies of the defaults of these fields, or of all. Permission for a large run is in no form. */
export function defaultsOf(fields: Described, names: readonly string[] = Object.keys(fields)): object {
  const defaults = names.flatMap((name) => {
    const field = fields[name] ?? {};
    return "default" in field && name !== "max_requests" ? [[name, structuredClone(field.default)] as const] : [];
  });
  return Object.fromEntries(defaults);
}

/** Copies of those fields of a document's request that `defaults` has. */
export function recorded<Fields extends object>(request: object, defaults: Fields): Fields {
  const given = Object.entries(request).filter(([name]) => Object.hasOwn(defaults, name));
  return { ...defaults, ...structuredClone(Object.fromEntries(given)) };
}
