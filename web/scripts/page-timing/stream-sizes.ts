// What each operation sends before its document, at two sizes.
import { streamHeaders } from "../../src/api/client";
import { candidates, model, prose, storyPrompt } from "./materials";

interface Bytes {
  size: number;
  streamed: number;
  document: number;
}

export interface StreamSizes {
  operation: string;
  unit: string;
  small: Bytes;
  large: Bytes;
}

async function weigh(url: string, operation: string, request: object): Promise<Omit<Bytes, "size">> {
  const body = JSON.stringify({ ...request, model: [model] });
  const reply = await fetch(`${url}api/${operation}`, { method: "POST", headers: streamHeaders, body });
  const lines = (await reply.text()).trimEnd().split("\n");
  const last = lines.pop() ?? "";
  if (!last.startsWith('{"event":"document"')) throw new Error(`${operation} failed: ${last}`);
  return { streamed: Buffer.byteLength(lines.join("\n")), document: Buffer.byteLength(last) };
}

// Greedy outputs loop and never end early, so they have the length that is asked for.
const sampling = { prompt: [storyPrompt], count: 1, temperature: [0], merge: "exact", no_statistics: true };

const streams: [operation: string, unit: string, small: number, request: (size: number) => object][] = [
  ["tree", "steps", 20, (size) => ({ prompt: [storyPrompt], length: [size] })],
  ["sample", "tokens", 80, (size) => ({ ...sampling, length: size })],
  ["score", "words", 125, (size) => ({ text: [prose(size)] })],
  ["answers", "candidates", 50, (size) => ({ prompt: ["John likes the"], answer: candidates(size) })],
];

export async function weighStreams(url: string): Promise<StreamSizes[]> {
  // Loading has events of its own.
  await weigh(url, "tree", { prompt: ["A"], length: [1] });
  await weigh(url, "score", { text: ["A"] });
  const all: StreamSizes[] = [];
  for (const [operation, unit, small, request] of streams) {
    const at = async (size: number) => ({ size, ...(await weigh(url, operation, request(size))) });
    all.push({ operation, unit, small: await at(small), large: await at(4 * small) });
  }
  return all;
}

/** The whole reply to scoring a text, and the reply to typing one more word at its end. */
export async function weighTyping(url: string, words: number) {
  const text = prose(words);
  const total = async (request: object) => {
    const { streamed, document } = await weigh(url, "score", request);
    return streamed + document;
  };
  const whole = await total({ text: [text] });
  return { words, whole, typed: await total({ text: [`${text} too`], omit_before: text.lastIndexOf(" ") }) };
}
