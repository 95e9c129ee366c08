import { defaultsOf } from "../api/fields";
import { fields } from "../api/generated/fields";
import type { AnswersRequest, ChatText } from "../api/types";
import { conversationsOf, systemsOf } from "../parts/form/conversations";

const names = ["study", "item", "by", "pool", "correlate"] as const;

/** The fields that say what a study's items and factors are. A change of them needs no model. */
export type StudyOptions = Pick<AnswersRequest, (typeof names)[number]>;

export function defaultStudyOptions(): StudyOptions {
  return defaultsOf(fields.AnswersRequest, names) as StudyOptions;
}

/** The factors that these parts of a form make by themselves. */
export function comparedIn(parts: (ChatText & { model: string[]; prompt?: string | string[] })[]): string[] {
  const levels = {
    prompt: parts.flatMap(({ prompt }) => prompt ?? []),
    model: parts.flatMap(({ model }) => model),
    system: parts.flatMap(systemsOf),
    messages: parts.flatMap(conversationsOf).map((turns) => JSON.stringify(turns)),
  };
  return Object.entries(levels).flatMap(([name, all]) => (new Set(all).size > 1 ? name : []));
}

/** Whether two requests differ, and only in fields that `among` has. */
export function differOnlyIn(among: object, one: object, other: object): boolean {
  const [first, second] = [one, other] as Record<string, unknown>[];
  const differing = Object.keys({ ...one, ...other }).filter(
    (name) => JSON.stringify(first?.[name]) !== JSON.stringify(second?.[name]),
  );
  return differing.length > 0 && differing.every((name) => Object.hasOwn(among, name));
}
