import type { ViewName } from "../kinds";
import type { AnyDocument } from "../../api/types";
import table from "./examples.json";

export interface Example {
  name: string;
  view: ViewName;
  question: string;
  /** Stands in for the prompt, where the example is of a file. */
  preview?: string;
  /** How it is shown at first, where the view would not open at what it is about. */
  settings?: Record<string, unknown>;
  /** The part of the recorded request that the gallery shows. */
  request: { model?: string[]; prompt?: string[]; text?: string[]; vary?: { PH: string[] }; prefill?: string };
}

/** `./run record examples` reads the same table. */
export const examples = table as Example[];

export const firstExample = "man-woman";

export function findExample(name: string): Example | undefined {
  return examples.find((example) => example.name === name);
}

/** Throws an error whose message is for the user. */
export async function loadExample(name: string): Promise<AnyDocument> {
  if (!findExample(name)) throw new Error(`There is no example named “${name}”. Choose one from the gallery.`);
  const reply = await fetch(`examples/${name}.json`).catch(() => null);
  if (!reply?.ok) throw new Error("The example could not be fetched. Check that otherwords is still running.");
  return (await reply.json()) as AnyDocument;
}
