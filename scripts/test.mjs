// Builds, then runs Vitest on SQLite and Playwright. With --postgresql, it runs the database's tests on that instead.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { findBrowser, NO_BROWSER } from "./find-browser.mjs";
import { startCluster } from "./postgres-cluster.mjs";
import { runNode, setUp } from "./set-up.mjs";

/** The tests of each folder that holds queries. */
const ON_POSTGRESQL = [
  "lib/store/",
  "lib/server/worker/",
  "lib/server/api/",
  ...[
    "agents",
    "alerts",
    "ask",
    "calls",
    "goals",
    "inbox",
    "privacy",
    "release",
    "repair",
    "review",
    "samples",
    "shared",
    "tests",
    "together",
  ].map((name) => `lib/features/${name}/`),
  ...[
    "accounts/accounts",
    "automation/automation",
    "automation/watch/watch",
    "stats/statistics",
    "sync/connections",
    "sync/sync",
  ].map((name) => `lib/features/${name}.test.ts`),
  "lib/server/wording.test.ts",
];

const { env } = process;
const vitest = (...args) => runNode("node_modules/vitest/vitest.mjs", "run", ...args);

async function testOnPostgresql(server) {
  const cluster = server ? null : await startCluster();
  // A failure ends this process at once, and so does an interrupt.
  process.once("exit", () => cluster?.remove()).once("SIGINT", () => process.exit(130));
  env.REGRAFT_TEST_POSTGRES = server ?? cluster.url;
  vitest(...ON_POSTGRESQL);
}

/** A wrong path would skip the tests on outside data without failing any. */
function requireSharedTestsRan(filesWithSkips) {
  const skipped = filesWithSkips.filter((file) => readFileSync(file, "utf8").includes("hasSharedData"));
  if (skipped.length === 0 || !existsSync(resolve(import.meta.dirname, "../../shared"))) return;
  console.error(`../shared is there, and yet tests that need it were skipped in:\n  ${skipped.join("\n  ")}`);
  process.exit(1);
}

function testAll() {
  const folder = mkdtempSync(join(tmpdir(), "regraft-reports-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  const report = join(folder, "report.json");
  const read = () => JSON.parse(readFileSync(report, "utf8"));

  vitest("--reporter=default", "--reporter=json", `--outputFile=${report}`);
  const hasSkips = ({ assertionResults }) => assertionResults.some(({ status }) => status !== "passed");
  requireSharedTestsRan(
    read()
      .testResults.filter(hasSkips)
      .map(({ name }) => name),
  );

  if (!findBrowser()) {
    console.error(NO_BROWSER);
    process.exit(1);
  }
  env.PLAYWRIGHT_JSON_OUTPUT_FILE = report;
  runNode("node_modules/@playwright/test/cli.js", "test", "--reporter=list,json");
  const { config, suites } = read();
  const withSkips = suites.filter((suite) => JSON.stringify(suite).includes('"status":"skipped"'));
  requireSharedTestsRan(withSkips.map(({ file }) => join(config.rootDir, file)));
}

const server = env.REGRAFT_TEST_POSTGRES;
for (const name of ["DATABASE_URL", "REGRAFT_SECRET", "REGRAFT_TEST_POSTGRES"]) delete env[name];
setUp();
if (process.argv.includes("--postgresql")) await testOnPostgresql(server);
else testAll();
