import type { Answer } from "../../api/types";

const bare = (form: string) => form.trim().replace(/^an? /i, "");

/**
 * The answer, then any other word that is its likeliest form in some condition. A row that read only `waiter` would
 * mislead where most of its probability is that of `waitress`.
 */
export function rowLabel(inEachCondition: Answer[]): string {
  const text = inEachCondition[0]?.text ?? "";
  const words = new Map([[bare(text).toLowerCase(), text]]);
  for (const { forms } of inEachCondition) {
    const word = bare(forms[0]?.text ?? text);
    if (word && !words.has(word.toLowerCase())) words.set(word.toLowerCase(), word);
  }
  return [...words.values()].join(" / ");
}
