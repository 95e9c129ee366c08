// A request has one system message or several to compare, and likewise one conversation or several.
import type { ChatText, Message, ModelReference } from "../../api/types";

export const roles = ["user", "assistant", "system"] as const;

export function systemsOf({ system }: Pick<ChatText, "system">): string[] {
  const all = [system].flat();
  return all.length ? all : [""];
}

/** As a document records them. */
export function systemField(systems: string[]): ChatText["system"] {
  return systems.length > 1 ? systems : (systems[0] ?? "");
}

/** An empty one among them stands for going without. */
export function conversationsOf({ messages }: Pick<ChatText, "messages">): Message[][] {
  return Array.isArray(messages[0]) ? (messages as Message[][]) : [messages as Message[]];
}

export function messagesField(conversations: Message[][]): ChatText["messages"] {
  return conversations.length > 1 ? conversations : (conversations[0] ?? []);
}

/** The texts that only a chat reads. */
export function chatTextsOf({ system = "", messages = [], prefill = "" }: Partial<ChatText>): string[] {
  const turns = conversationsOf({ messages }).flat();
  return [...systemsOf({ system }), ...turns.map(({ content }) => content), prefill].filter(Boolean);
}

/** For a view that compares neither. */
export function withFirstChat<Form extends ChatText>(form: Form): Form {
  const messages = conversationsOf(form).find((turns) => turns.length) ?? [];
  return { ...form, system: systemsOf(form)[0] ?? "", messages };
}

/** What a condition read before and after its prompt. It records only what its request does not say for all. */
export function chatOf(
  condition: { system?: string; messages?: Message[]; prefill?: string },
  request: Partial<ChatText>,
) {
  const { system = "", messages = [], prefill = "" } = request;
  const only = <Value>(values: Value[]) => (values.length === 1 ? values[0] : undefined);
  return {
    system: condition.system ?? only(systemsOf({ system })) ?? "",
    messages: condition.messages ?? only(conversationsOf({ messages })) ?? [],
    prefill: condition.prefill ?? prefill,
  };
}

/** An encoder-decoder is run as a chat of one turn, but its user knows the two texts by other names. */
export function lastRolesOf({ model }: { model: ModelReference }) {
  return model.encoder_decoder ? (["source", "output"] as const) : (["user", "assistant"] as const);
}

function asTurns(value: unknown): Message[] | null {
  if (!Array.isArray(value)) return null;
  const turns = value.map((turn: Partial<Record<keyof Message, unknown>> | null) => ({
    role: roles.find((role) => role === turn?.role),
    content: turn?.content,
  }));
  return turns.every(({ role, content }) => role && typeof content === "string") ? (turns as Message[]) : null;
}

/** From JSON with a list of turns, or a list of such lists. Null for anything else. */
export function parseMessages(json: string): ChatText["messages"] | null {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return null;
  }
  // As in the body of a request to a chat API.
  if (value && typeof value === "object" && "messages" in value) value = value.messages;
  if (!Array.isArray(value) || !Array.isArray(value[0])) return asTurns(value);
  const conversations = value.map(asTurns);
  return conversations.every((turns) => turns !== null) ? conversations : null;
}
