// Whether running a document's request again gave the same result. `otherwords replay` has the same tolerance.
import corrections from "../../../src/ops/corrections.json";
import type { AnyDocument } from "./types";

const tolerance = 1e-3;

/** What is fetched after the run itself, and the settings that ask for it. */
const fetchedLater = /^(keywords|sentiment.*|neutral_band|diversity|no_statistics|phrase|pattern|list|max_requests)$/;

export interface RerunVerdict {
  /** The labels of the conditions that changed. */
  differing: string[];
  /** Whether some numbers of the others moved, by less than the tolerance. */
  rounded: boolean;
  /** The models that are now at another revision. */
  revised: string[];
  /** What has been corrected since the earlier run, and changes the parts that differ. */
  corrected: string[];
}

/** The largest relative gap between numbers, or Infinity if anything else differs. Only `saved`'s keys count. */
function gapBetween(saved: unknown, fresh: unknown, ignores: (key: string) => boolean): number {
  if (saved === fresh) return 0;
  if (typeof saved === "number" && typeof fresh === "number") {
    const areCounts = Number.isInteger(saved) && Number.isInteger(fresh);
    return areCounts ? Infinity : Math.abs(fresh - saved) / Math.max(1, Math.abs(saved));
  }
  if (!saved || !fresh || typeof saved !== "object" || typeof fresh !== "object") return Infinity;
  if (Array.isArray(saved) && saved.length !== (fresh as unknown[]).length) return Infinity;
  return Object.entries(saved).reduce(
    (gap, [key, value]) =>
      ignores(key) ? gap : Math.max(gap, gapBetween(value, (fresh as Record<string, unknown>)[key], ignores)),
    0,
  );
}

/** The values at a path without indices, such as "conditions.answers". */
function valuesAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((each) => valuesAt(each, key === undefined ? [] : [key, ...rest]));
  if (key === undefined) return [value];
  return value && typeof value === "object" && key in value ? valuesAt(value[key as keyof object], rest) : [];
}

function hasValue(value: unknown, key: string): boolean {
  if (!value || typeof value !== "object") return false;
  return Object.entries(value).some(([name, inner]) => (name === key && Boolean(inner)) || hasValue(inner, key));
}

/** By the rules in src/ops/corrections.h. */
function correctionsBetween(saved: AnyDocument, fresh: AnyDocument): string[] {
  const differs = (place: string) => {
    const [before, now] = [saved, fresh].map((each) => valuesAt(each, place.split(".")));
    return before?.length !== 0 && gapBetween(before, now, () => false) > tolerance;
  };
  const bearing = corrections.filter(
    ({ last_without, kinds, places, needs }) =>
      saved.version.localeCompare(last_without, "en", { numeric: true }) <= 0 &&
      kinds.includes(saved.kind) &&
      places.some(differs) &&
      (!needs || hasValue(saved.conditions, needs)),
  );
  const last = bearing.findIndex((each) => each.explains_all);
  return bearing
    .slice(0, last < 0 ? undefined : last + 1)
    .map(({ version, says }) => `Corrected in ${version}: ${says}`);
}

/** Null unless both are whole runs of one request. A text is scored piece by piece, and so is left to `replay`. */
export function judgeRerun(saved: AnyDocument, fresh: AnyDocument): RerunVerdict | null {
  if (saved.kind !== fresh.kind || saved.kind === "score" || "imported" in saved) return null;
  if (!saved.complete || !fresh.complete) return null;
  const isLater = (key: string) => fetchedLater.test(key) && (key !== "list" || saved.kind === "samples");
  if (gapBetween(saved.request, fresh.request, isLater) > 0) return null;

  const pairs = saved.conditions.map((before, index) => {
    const now = fresh.conditions[index];
    return { before, now, gap: gapBetween(before, now, (key) => key === "model" || isLater(key)) };
  });
  const revised = pairs.flatMap(({ before: { model }, now }) =>
    model && model.revision !== now?.model?.revision ? model.id : [],
  );
  return {
    differing: pairs.filter(({ gap }) => gap > tolerance).map(({ before }) => before.label),
    rounded: pairs.some(({ gap }) => gap > 0 && gap <= tolerance),
    revised: [...new Set(revised)],
    corrected: correctionsBetween(saved, fresh),
  };
}
