import type { LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const wholeBrowsers = ["chromium", "chromium-browser", "google-chrome"];

/** For the first of the named programs that is on PATH. */
export function launchOptions(names: string[]): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  // Without a GPU, Chromium would spend much of its time emulating one.
  return { executablePath, args: ["--disable-quic", "--disable-gpu"] };
}
