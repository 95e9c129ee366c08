// A picture's controls by name, so that a script can set them and "Copy as command" can say how they stand.
import { onDestroy } from "svelte";
import { useShown } from "./shown";

export interface Control {
  /** What would set it as it stands. Empty at its usual value. */
  values: string[];
  /** Returns false for a value that it cannot take. */
  set: (value: string) => boolean;
  /** What it can take, for an error. */
  takes: string;
}

type Controls = Record<string, Control | false | null | undefined>;

const offers = new Set<{ read: () => Controls; isShown: () => boolean }>();

/** Call it while a component starts. */
export function offerControls(read: () => Controls): void {
  const offer = { read, isShown: useShown() };
  offers.add(offer);
  onDestroy(() => offers.delete(offer));
}

function shownControls(): Map<string, Control> {
  const all = [...offers].flatMap(({ isShown, read }) => (isShown() ? Object.entries(read()) : []));
  return new Map(all.flatMap(([name, control]) => (control ? [[name, control]] : [])));
}

export const hasControl = (name: string) => shownControls().has(name);

/** Each as NAME=VALUE, in an order in which they can be applied. */
export function currentSettings(): string[] {
  const turn = (name: string) => ({ layout: -2, measure: -1, select: 1, detail: 2, width: 3 })[name] ?? 0;
  return [...shownControls()]
    .sort(([one], [other]) => turn(one) - turn(other))
    .flatMap(([name, { values }]) => values.map((value) => `${name}=${value}`));
}

/** Throws an error for the user. */
export function applySetting(setting: string): void {
  const [, name = "", value = ""] = /^([^=]*)=?(.*)/s.exec(setting) ?? [];
  const controls = shownControls();
  const control = controls.get(name);
  if (!control) throw new Error(`This picture has no ${name}; it has ${[...controls.keys()].sort().join(", ")}.`);
  if (!control.set(value)) throw new Error(`This picture’s ${name} cannot be “${value}”; give ${control.takes}.`);
}

/** For a text that names something. `find` gives nothing if there is no such thing. */
export function named<Found>(
  values: string[],
  takes: string,
  find: (text: string) => Found | null | undefined,
  set: (found: Found) => unknown,
): Control {
  return {
    values,
    takes,
    set(text) {
      const found = find(text) ?? null;
      if (found !== null) set(found);
      return found !== null;
    },
  };
}

export function choice<Value extends string | boolean>(
  choices: readonly Value[],
  value: Value,
  set: (value: Value) => unknown,
  usual: Value | null = choices[0] ?? null,
): Control {
  const find = (text: string) => choices.find((each) => String(each) === text);
  return named(value === usual ? [] : [String(value)], `one of ${choices.join(", ")}`, find, set);
}

export const toggle = (value: boolean, set: (value: boolean) => unknown) => choice([false, true], value, set);

export function amount(value: number | null, most: number, set: (value: number) => unknown): Control {
  const find = (text: string) => (text.trim() && Number(text) >= 0 && Number(text) <= most ? Number(text) : null);
  return named(value === null ? [] : [String(value)], `a number from 0 to ${most}`, find, set);
}

/** A place among `count`, which users count from 1. `index` is null at the usual one. */
export function place(index: number | null, count: number, set: (index: number) => unknown): Control {
  const find = (text: string) => (/^[1-9]\d*$/.test(text) && Number(text) <= count ? Number(text) - 1 : null);
  return named(index === null ? [] : [String(index + 1)], `a number from 1 to ${count}`, find, set);
}

/** The same for Detail, where too much is simply all. */
export function detailStep(index: number, count: number, set: (index: number) => unknown): Control {
  const find = (text: string) =>
    text === "most" ? count - 1 : /^[1-9]\d*$/.test(text) ? Math.min(Number(text), count) - 1 : null;
  return named(count > 1 ? [String(index + 1)] : [], `a number from 1 to ${count}, or most`, find, set);
}

export const anyText = (value: string, set: (value: string) => unknown) =>
  named(value ? [value] : [], "a text", (text) => text, set);
