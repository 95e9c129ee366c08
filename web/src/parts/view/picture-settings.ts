// How a view draws its picture is its own state. An exported page starts from that of the page that made it.
import { getContext, onDestroy, setContext } from "svelte";
import { useShown } from "./shown";

const key = Symbol("picture settings");
const views = new Set<{ read: () => object; isShown: () => boolean }>();

export function currentPictureSettings(): object {
  return Object.fromEntries([...views].flatMap(({ isShown, read }) => (isShown() ? Object.entries(read()) : [])));
}

export function providePictureSettings(settings: object): void {
  setContext(key, settings);
}

/** Offers the settings of a view or of a part of it, which must survive JSON, and returns those that it should start from. */
export function sharePictureSettings<Settings extends object>(read: () => Settings): Partial<Settings> {
  const view = { read, isShown: useShown() };
  views.add(view);
  onDestroy(() => views.delete(view));
  return getContext<Partial<Settings> | undefined>(key) ?? {};
}

/** The defaults, with what `given` has of the same name and type. Any program may have written it. */
export function overlaid<Settings extends object>(defaults: Settings, given: unknown): Settings {
  const entries = Object.entries(defaults).map(([name, value]: [string, unknown]) => {
    const other = (given as Record<string, unknown> | null | undefined)?.[name];
    return [name, typeof other === typeof value ? other : value];
  });
  return Object.fromEntries(entries) as Settings;
}
