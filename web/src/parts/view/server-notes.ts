import type { ServerFacts } from "../../api/servers";
import type { TreeCondition } from "../../api/types";
import { counted } from "../layout/numbers";
import { shortModelName } from "./conditions";

export const serverKinds: Record<string, string> = {
  vllm: "vLLM",
  sglang: "SGLang",
  "llama-server": "llama-server",
  ollama: "Ollama",
  transformers: "transformers",
  openai: "an OpenAI-compatible server",
} satisfies Record<ServerFacts["kind"], string>;

export const describeValues: Record<ServerFacts["values"], string> = {
  raw: "raw, before any temperature",
  tempered: "tempered, so shown only where they equal the raw ones",
  unknown: "not known to be raw or tempered",
};

type Source = { model: TreeCondition["model"] | null; chat?: boolean | null } | null;

/** For a footer: where the numbers of each model came from, unless that is our own engine. */
export function describeServers(conditions: Source[]): string {
  const notes = conditions.flatMap((condition) => {
    if (!condition?.model) return [];
    const { engine, precision, device } = condition.model;
    if (engine) return `${shortModelName(condition.model.id)} ran on ${engine} (${precision}, ${device}).`;
    if (!condition.model.server) return [];
    const { id, server } = condition.model;
    const { top_k } = condition.chat ? server.chat : server.text;
    const gives = top_k
      ? `shows up to ${counted(top_k, "alternative")}; its values are ${describeValues[server.values]}`
      : "gives no probabilities";
    return `${shortModelName(id)} ran on ${serverKinds[server.kind] ?? server.kind}, which ${gives}.`;
  });
  return [...new Set(notes)].join(" ");
}
