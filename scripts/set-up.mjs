// Runs before anything is installed, so it uses Node's own modules only.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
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

function npmInstall(...command) {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm: npm start, npm test or npm run build.");
  // No dependency needs its install script, and some of those download files.
  runNode(npm, ...command, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error");
}

/** package.json's overrides keep these out of every install, so one that is asked for is installed beside it. */
function installGpuBuild(name) {
  const { version } = JSON.parse(readFileSync(join(root, "node_modules/node-llama-cpp/package.json"), "utf8"));
  const aside = join(root, "node_modules/.cache/regraft-gpu");
  npmInstall("install", "--no-save", "--prefix", aside, `${name}@${version}`);
  rmSync(join(root, "node_modules", name), { recursive: true, force: true });
  renameSync(join(aside, "node_modules", name), join(root, "node_modules", name));
}

function gpuBuilds() {
  const gpu = process.env.REGRAFT_GPU?.trim().toLowerCase();
  const system = process.arch === "x64" && { linux: "linux", win32: "win" }[process.platform];
  const builds = (system && { cuda: ["cuda", "cuda-ext"], vulkan: ["vulkan"] }[gpu]) || [];
  return builds.map((build) => `@node-llama-cpp/${system}-x64-${build}`);
}

const LOCK = "package-lock.json";
const SOURCES = [LOCK, "package.json", "tsconfig.json", "lib"];

/** Installs and builds whatever is missing or older than its sources, short of the dashboard. */
export function setUpCommandLine() {
  step("Installing dependencies", [LOCK], "node_modules", () =>
    npmInstall(...(existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"])),
  );
  for (const name of gpuBuilds())
    step(`Installing ${name}`, [LOCK], `node_modules/${name}`, () => installGpuBuild(name));
  step(
    "Generating the database client",
    [LOCK, "prisma/schema", "scripts/generate-store.mjs"],
    "lib/store/generated",
    () => runNode("scripts/generate-store.mjs"),
  );
  step("Building the command line", [...SOURCES, "cli", "scripts/build-cli.mjs"], "dist", () =>
    runNode("scripts/build-cli.mjs"),
  );
}

export function setUp() {
  setUpCommandLine();
  step(
    "Building the dashboard",
    [...SOURCES, "app", "components", "next.config.ts", "postcss.config.mjs"],
    ".next",
    () => runNode("node_modules/next/dist/bin/next", "build"),
  );
}
