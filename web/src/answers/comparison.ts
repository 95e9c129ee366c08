import type { AnswersCondition, AnswersDocument, AnswersRequest, Influence } from "../api/types";
import { recorded } from "../api/fields";
import { modelName } from "../parts/links/places";
import { defaultStudyOptions } from "../study/options";
import { isIn, readTexts, splitAt } from "./influences";
import { defaultAnswersRequest } from "./request";

/**
 * Asks for one condition as it is, and with the influence's replacement. A placeholder takes the word's place, since
 * that works in any turn of a chat, and labels the two by their words.
 */
export function comparisonRequest(
  { request }: AnswersDocument,
  condition: AnswersCondition,
  influence: Influence,
): AnswersRequest {
  const texts = readTexts(condition, request);
  const values = Object.entries(condition.values).map(([name, value]): [string, string[]] => [name, [value]]);
  let name = influence.is_sentence ? "SENTENCE" : "WORD";
  while (Object.hasOwn(condition.values, name) || texts.some(({ text }) => text.includes(`<${name}>`))) name += "2";

  const edited = texts.map((read) => {
    if (!isIn(influence, read)) return read;
    const [before, own, after] = splitAt(read, influence);
    // What is left out takes one of its spaces along.
    const lead = !influence.replacement && before.endsWith(" ") ? " " : "";
    const tail = !influence.replacement && !lead ? (/^[ \n]/.exec(after)?.[0] ?? "") : "";
    values.push([name, [lead + own + tail, influence.replacement]]);
    return { ...read, text: `${before.slice(0, before.length - lead.length)}<${name}>${after.slice(tail.length)}` };
  });
  const textOf = (part: Influence["part"]) => edited.find((each) => each.part === part)?.text ?? "";
  const asked = recorded(request, defaultAnswersRequest());
  const versus = condition.answers[condition.why?.versus ?? -1]?.text ?? [];
  const hasCandidates = asked.answer.length > 0 || asked.list.length > 0;
  return {
    ...asked,
    ...defaultStudyOptions(),
    // The text of given ids spells out their start token.
    ...(asked.prompt_token_ids.length > 0 && { start: "none", special: true }),
    prompt: [textOf("prompt")],
    prompt_token_ids: [],
    system: textOf("system"),
    messages: edited.flatMap(({ part, role, text }) =>
      part === "messages" ? { role: role as "user", content: text } : [],
    ),
    prefill: textOf("prefill"),
    chat: condition.chat ? "on" : "off",
    model: [modelName(condition.model, asked.model)],
    vary: Object.fromEntries(values),
    vary_table: "",
    answer: hasCandidates
      ? [
          ...asked.answer,
          ...(asked.answer.some((line) => line.split("|").includes(asked.versus)) ? [] : [versus].flat()),
        ]
      : condition.answers.map(({ text }) => text),
    versus: "",
    why: false,
  };
}
