import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const program = process.env.OTHERWORDS_BIN ?? inRepository("build/bin/otherwords");

export const referencePython =
  process.env.OTHERWORDS_REFERENCE_PYTHON ?? inRepository("build/python-reference/bin/python");

export interface Server {
  url: string;
  stop: () => Promise<void>;
}

export async function serve(
  home: string,
  port = "0",
  env: NodeJS.ProcessEnv = {},
  options: string[] = [],
): Promise<Server> {
  const server = spawn(program, ["serve", "--port", port, "--no-open", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, OTHERWORDS_PYTHON: referencePython, ...env, OTHERWORDS_HOME: home },
  });
  await once(server, "spawn");
  const ended = once(server, "exit");
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
    if (url) return { url, stop: async () => void (server.kill("SIGKILL") && (await ended)) };
  }
  throw new Error(`${program} ended without printing its address.`);
}
