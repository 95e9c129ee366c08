import { readFile } from "node:fs/promises";
import type { Example } from "../../src/parts/examples/catalog";
import { inRepository } from "./program";

export const readJson = async <Value>(path: string) => JSON.parse(await readFile(inRepository(path), "utf8")) as Value;
export const examples = await readJson<Example[]>("web/src/parts/examples/examples.json");
