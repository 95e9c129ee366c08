// What the forms that take prompts have in common.
import nameRules from "../../../../src/text/name_rules.json" with { type: "json" };
import type { ChatSettings, ChatText, TreeRequest } from "../../api/types";
import { namesInTable, tableFills } from "./value-table";
import { chatTextsOf } from "./conversations";

type Varied = Pick<TreeRequest, "prompt" | "vary" | "vary_table"> &
  Partial<ChatText> & {
    /** Candidates, or an expected answer. */
    answer?: string[];
    versus?: string | null;
  };

const inCapitals = new RegExp(`^(?:${nameRules.placeholder})$`);

const textsOf = (request: Varied) => [
  ...request.prompt,
  ...(request.answer ?? []),
  request.versus ?? "",
  ...chatTextsOf(request),
];

/**
 * The placeholders in the prompts, the chat and the candidates. A name counts if it has values or is in capitals, so that markup such as
 * `<b>` is not taken for one.
 */
export function placeholderNames(request: Varied): string[] {
  const names = textsOf(request).flatMap((text) => [...text.matchAll(/<([^<>]+)>/g)].map(([, name = ""]) => name));
  return [...new Set(names)].filter(
    (name) => Object.hasOwn(request.vary, name) || tableFills(request.vary_table, name) || inCapitals.test(name),
  );
}

/**
 * The form remembers the values of a placeholder that is deleted or that the table fills, in case that is undone; a
 * request must not carry them.
 */
export function withoutUnusedValues<Request extends Varied>(request: Request): Request {
  const used = Object.entries(request.vary).filter(
    ([name, values]) =>
      values.length > 0 &&
      !tableFills(request.vary_table, name) &&
      textsOf(request).some((text) => text.includes(`<${name}>`)),
  );
  return { ...request, vary: Object.fromEntries(used), vary_table: request.vary_table.trim() && request.vary_table };
}

/** The columns of the table of values, and the placeholders that have values of their own. */
export function valueColumns(
  { vary, vary_table }: Pick<Varied, "vary" | "vary_table">,
  placeholders: string[],
): string[] {
  const own = placeholders.filter((name) => vary[name]?.length && !tableFills(vary_table, name));
  return [...new Set([...namesInTable(vary_table).columns, ...own])];
}

/** Among several models `auto` stands for `on`, so that one with no template can still be compared. */
export function chatFor(models: string[], chat: "on" | "off"): ChatSettings["chat"] {
  return chat === "on" && models.length > 1 ? "auto" : chat;
}

/** The form also remembers the texts of a chat while chat is off, when the server would refuse them. */
export function withoutUnusedChatText<Request extends ChatSettings>(request: Request): Request {
  return request.chat === "off" ? { ...request, system: "", messages: [], prefill: "" } : request;
}
