// Installs the committed Regraft as a user would, from a tarball and from a git address, and runs it there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "regraft-install-"));
const clone = join(scratch, "clone");
// npm's own variables would carry this project's settings into the other.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local|global)_?prefix)|DATABASE_URL)/.test(name),
  ),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args, "--loglevel=error");

const SOURCES = {
  tarball() {
    const file = npm(clone, "pack", "--pack-destination", scratch).trim().split("\n").at(-1);
    // Nothing may be found through the paths that it was built in.
    for (const built of ["node_modules", ".next", "dist"]) rmSync(join(clone, built), { recursive: true });
    return join(scratch, file);
  },
  git: () => `git+${pathToFileURL(clone)}`,
};

function checkEvolve(folder, program) {
  cpSync(join(folder, "node_modules/regraft/examples/clinic"), join(folder, "clinic"), { recursive: true });
  const files = [
    "--workflow",
    "clinic/workflow.json",
    "--calls",
    "clinic/calls.jsonl",
    "--knowledge",
    "clinic/knowledge",
  ];
  const { candidates } = JSON.parse(
    run(folder, program, "evolve", ...files, "--out", "fixed.json", "--data", "data", "--json"),
  );
  assert(candidates.some(({ outcome }) => outcome === "survived") && existsSync(join(folder, "fixed.json")));
}

async function checkServe(folder, program) {
  const server = spawn(program, ["serve", "--port", "0", "--data", "data", "--examples"], {
    cwd: folder,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    let link;
    for await (const line of createInterface(server.stdout)) {
      link = line.match(/http\S+/)?.[0];
      if (link) break;
    }
    assert(link, "The server printed no link.");
    const signedIn = await fetch(link, { redirect: "manual" });
    const headers = {
      cookie: signedIn.headers
        .getSetCookie()
        .map((cookie) => cookie.split(";")[0])
        .join("; "),
    };
    const get = async (path) => {
      const response = await fetch(new URL(path, link), { headers, redirect: "manual" });
      assert.equal(response.status, 200, path);
      return response.text();
    };
    const home = await get("/");
    const agent = home.match(/\/agents\/(?!new)\w+/)?.[0];
    const failure = (await get("/inbox")).match(/\/failures\/\w+/)?.[0];
    assert(agent && failure, "The examples are not shown.");
    for (const path of [agent, failure, "/statistics", "/settings", home.match(/\/_next\/static[^"]+\.js/)[0]])
      await get(path);
  } finally {
    server.kill();
    await exited;
  }
}

try {
  run(scratch, "git", "clone", "--quiet", resolve(import.meta.dirname, ".."), clone);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    npm(folder, "install", SOURCES[name]());
    const program = join(folder, "node_modules/.bin/regraft");
    checkEvolve(folder, program);
    await checkServe(folder, program);
    console.log(`Installed from ${name}: evolve found a fix, and serve showed it.`);
    rmSync(folder, { recursive: true });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
