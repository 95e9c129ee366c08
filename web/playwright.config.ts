import { defineConfig } from "@playwright/test";
import { launchOptions, wholeBrowsers } from "./tests/browser/chromium";

export default defineConfig({
  testDir: "tests/browser",
  // Each has a server of its own.
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    // The whole browser builds a window's toolbars for each test, which takes about a second.
    launchOptions: launchOptions(["chromium-headless-shell", ...wholeBrowsers]),
  },
});
