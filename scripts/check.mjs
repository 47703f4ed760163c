// The quick loop: Biome, the types, and the tests that the changes since a commit touch. It builds no dashboard.
import { execFileSync, spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { runNode, setUpCommandLine } from "./set-up.mjs";

/** These start the built dashboard. */
const NEED_A_BUILD = ["cli/commands/doctor.test.ts", "lib/server/worker/crashes.test.ts"];

const since = process.argv[2] ?? "HEAD";
const lines = (text) => text.split("\n").filter(Boolean);
const git = (...args) => lines(execFileSync("git", args, { encoding: "utf8" }));

/**
 * Every test of a feature runs the whole engine, so following imports to their end would run nearly all of them. A file
 * touches the tests of its own layer or feature, and those of the folders that import it by name.
 */
function placesTouchedBy(file) {
  if (file.endsWith(".test.ts")) return [file];
  const own = file.match(/^lib\/(features\/)?[^/]+\//)?.[0] ?? `${dirname(file)}/`;
  const name = `"@/${file.replace(/\.tsx?$/, "")}"`;
  const { stdout } = spawnSync("git", ["grep", "--untracked", "-lF", name, "--", "*.ts"], { encoding: "utf8" });
  return [own, ...lines(stdout).map((user) => (user.endsWith(".test.ts") ? user : `${dirname(user)}/`))];
}

setUpCommandLine();
runNode("node_modules/@biomejs/biome/bin/biome", "ci", ".");
runNode("node_modules/typescript/bin/tsc");

const changed = [...git("diff", "--name-only", since), ...git("ls-files", "--others", "--exclude-standard")];
const sources = changed.filter((file) => /\.tsx?$/.test(file) && file.includes("/"));
// Only tests can see that a schema or a stored object lacks its migration.
const places = new Set([...sources.flatMap(placesTouchedBy), "lib/store/drivers/migrate.test.ts"]);
for (const name of ["DATABASE_URL", "REGRAFT_SECRET", "REGRAFT_TEST_POSTGRES"]) delete process.env[name];
runNode("node_modules/vitest/vitest.mjs", "run", ...places, ...NEED_A_BUILD.map((file) => `--exclude=${file}`));
