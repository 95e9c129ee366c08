import { defineConfig } from "@playwright/test";
import { launchOptions, wholeBrowsers } from "./tests/browser/chromium";

const firefox = process.env.FIREFOX;

export default defineConfig({
  testDir: "tests/browser",
  ...(firefox && { grep: /@main/ }),
  // Each has a server of its own.
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    ...(firefox
      ? // Playwright drives an ordinary Firefox through WebDriver BiDi.
        { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: firefox } }
      : // The whole browser builds a window's toolbars for each test, which takes about a second.
        { launchOptions: launchOptions(["chromium-headless-shell", ...wholeBrowsers]) }),
  },
});
