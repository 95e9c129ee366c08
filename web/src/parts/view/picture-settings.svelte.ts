// How a view draws its picture is its own state. An exported page starts from that of the page that made it, and
// a reloaded one from its own.
import { getContext, onDestroy, setContext } from "svelte";
import { useShown } from "./shown";

export type PictureSettings = Record<string, unknown>;

interface Keeper {
  start: () => object;
  /** Hears of every change. */
  keep?: (settings: PictureSettings) => void;
}

const key = Symbol("picture settings");
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is read only at an export.
const views = new Set<{ read: () => object; isShown: () => boolean }>();

export function currentPictureSettings(): object {
  return Object.fromEntries([...views].flatMap(({ isShown, read }) => (isShown() ? Object.entries(read()) : [])));
}

export function providePictureSettings(keeper: Keeper): void {
  setContext(key, keeper);
}

/** Offers the settings of a view or of a part of it, which must survive JSON, and returns those that it should start from. */
export function sharePictureSettings<Settings extends object>(read: () => Settings): Partial<Settings> {
  const view = { read, isShown: useShown() };
  views.add(view);
  onDestroy(() => views.delete(view));
  const keeper = getContext<Keeper | undefined>(key);
  $effect(() => keeper?.keep?.($state.snapshot(read()) as PictureSettings));
  return keeper?.start() ?? {};
}

/** The defaults, with what `given` has of the same name and type. Any program may have written it. */
export function overlaid<Settings extends object>(defaults: Settings, given: unknown): Settings {
  const entries = Object.entries(defaults).map(([name, value]: [string, unknown]) => {
    const other = (given as Record<string, unknown> | null | undefined)?.[name];
    return [name, typeof other === typeof value ? other : value];
  });
  return Object.fromEntries(entries) as Settings;
}
