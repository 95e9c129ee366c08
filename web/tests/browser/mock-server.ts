import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { inRepository } from "./fixtures";

/** A mock of one kind of server, on loopback, with a model called `table`. */
export async function startMock(kind: string, ...options: string[]): Promise<{ url: string; stop: () => void }> {
  const mock = spawn("python3", [inRepository("tests/program/mock_servers"), kind, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(mock, "spawn");
  for await (const url of createInterface(mock.stdout)) return { url, stop: () => mock.kill() };
  throw new Error(`The mock of ${kind} ended without printing its address.`);
}
