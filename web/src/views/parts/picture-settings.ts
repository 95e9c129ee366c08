// How a view draws its picture is its own state. An exported page starts from that of the page that made it.
import { getContext, onDestroy, setContext } from "svelte";

const key = Symbol("picture settings");
let readCurrent: (() => object) | null = null;

export function currentPictureSettings(): object {
  return readCurrent?.() ?? {};
}

export function providePictureSettings(settings: object): void {
  setContext(key, settings);
}

/** Offers a view's settings, which must survive JSON, and returns those that it should start from. */
export function sharePictureSettings<Settings extends object>(read: () => Settings): Partial<Settings> {
  readCurrent = read;
  onDestroy(() => {
    if (readCurrent === read) readCurrent = null;
  });
  return getContext<Partial<Settings> | undefined>(key) ?? {};
}
