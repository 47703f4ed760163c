// Runs before anything is installed, so it uses Node's own modules only.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "..");

/** Runs a Node program from the project's folder, and exits if it fails. */
export function runNode(...args) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  const { status } = spawnSync(process.execPath, args, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

function fingerprint(inputs) {
  const hash = createHash("sha256");
  const add = (path) => {
    const file = join(root, path);
    if (!existsSync(file) || path.endsWith(".test.ts")) return;
    if (statSync(file).isDirectory()) for (const name of readdirSync(file).sort()) add(join(path, name));
    else hash.update(path).update(readFileSync(file));
  };
  inputs.forEach(add);
  return hash.digest("hex");
}

/** The stamp lies in the step's output folder, so deleting that folder runs the step again. */
function step(title, inputs, output, work) {
  const stamp = join(root, output, ".regraft-stamp");
  const current = fingerprint(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;
  console.error(`${title}…`);
  rmSync(stamp, { force: true });
  work();
  writeFileSync(stamp, current);
}

function install() {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm: npm start, npm test or npm run build.");
  const command = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
  // No dependency needs its install script, and some of those download files.
  runNode(npm, ...command, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
}

/** Installs and builds whatever is missing or older than its sources. */
export function setUp() {
  const lock = "package-lock.json";
  const shared = [lock, "package.json", "tsconfig.json", "lib"];
  step("Installing dependencies", [lock], "node_modules", install);
  step(
    "Generating the database client",
    [lock, "prisma/schema", "scripts/generate-store.mjs"],
    "lib/store/generated",
    () => runNode("scripts/generate-store.mjs"),
  );
  step("Building the command line", [...shared, "cli", "scripts/build-cli.mjs"], "dist", () =>
    runNode("scripts/build-cli.mjs"),
  );
  step(
    "Building the dashboard",
    [...shared, "app", "components", "next.config.mjs", "postcss.config.mjs"],
    ".next",
    () => runNode("node_modules/next/dist/bin/next", "build"),
  );
}
