import { findBrowser, NO_BROWSER } from "./find-browser.mjs";
import { runNode, setUp } from "./set-up.mjs";

setUp();
runNode("node_modules/vitest/vitest.mjs", "run");
if (!findBrowser()) {
  console.error(NO_BROWSER);
  process.exit(1);
}
runNode("node_modules/@playwright/test/cli.js", "test");
