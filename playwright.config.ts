import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/find-browser.mjs";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  // Each test has a server of its own. One more than the cores lets a test work while another waits for a page to poll.
  workers: Math.min(availableParallelism() + 1, 6),
  // A test that passes only at its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 300_000,
  // The longest wait is for a thorough replay: hundreds of requests, on a core that other tests share.
  expect: { timeout: 120_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    // With no graphics card, a spinner keeps a core busy.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--disable-gpu",
      ],
    },
  },
});
