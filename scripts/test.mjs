import { findBrowser, NO_BROWSER } from "./find-browser.mjs";
import { findPostgres, startCluster } from "./postgres-cluster.mjs";
import { runNode, setUp } from "./set-up.mjs";

/** The tests that run once more, on PostgreSQL: those of each folder that holds queries. */
const ON_BOTH = [
  ...["store", "jobs", "backup", "review", "release", "alerts", "api", "ask", "inbox"].map((name) => `lib/${name}/`),
  "lib/auth/accounts.test.ts",
  "lib/automation/automation.test.ts",
  "lib/stats/statistics.test.ts",
  "lib/sync/connections.test.ts",
  "lib/sync/sync.test.ts",
  "lib/watch/watch.test.ts",
];

const NO_POSTGRES = `The tests did not run on PostgreSQL, which is not installed.
  Debian:           sudo apt-get install postgresql
  Already have one: set REGRAFT_TEST_POSTGRES to the address of a server on which the tests may create databases`;

const { env } = process;
const server = env.REGRAFT_TEST_POSTGRES;
const vitest = (...filters) => runNode("node_modules/vitest/vitest.mjs", "run", ...filters);

async function testOnPostgres() {
  const cluster = server ? null : await startCluster();
  // A failure ends this process at once, and so does an interrupt.
  process.once("exit", () => cluster?.remove()).once("SIGINT", () => process.exit(130));
  env.REGRAFT_TEST_POSTGRES = server ?? cluster.url;
  vitest(...ON_BOTH);
  delete env.REGRAFT_TEST_POSTGRES;
}

for (const name of ["DATABASE_URL", "REGRAFT_SECRET", "REGRAFT_TEST_POSTGRES"]) delete env[name];
setUp();
vitest();
const hasPostgres = server || findPostgres();
if (hasPostgres) await testOnPostgres();
if (!findBrowser()) {
  console.error(NO_BROWSER);
  process.exit(1);
}
runNode("node_modules/@playwright/test/cli.js", "test");
if (!hasPostgres) {
  console.error(NO_POSTGRES);
  if (env.CI) process.exit(1);
}
