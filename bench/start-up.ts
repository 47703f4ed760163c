// How soon the built command line and the server answer, and what the server then holds in memory. Linux only.
//   npx tsx bench/start-up.ts [data folder to serve; the examples by default]

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { PROGRAM } from "@/test/harness/program";

const root = resolve(import.meta.dirname, "..");
const RUNS = 21;

async function median(work: () => unknown): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return `${times.sort((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms`;
}

for (const line of [
  "--help",
  "check --workflow workflow.json --calls calls.jsonl --knowledge knowledge --judge values",
]) {
  const run = (): unknown =>
    spawnSync(process.execPath, [PROGRAM, ...line.split(" ")], { cwd: join(root, "examples/clinic") });
  console.log(`regraft ${line.split(" ")[0]}: ${await median(run)}`);
}

const scratch = mkdtempSync(join(tmpdir(), "regraft-bench-"));
const start = performance.now();
const server = spawn(process.execPath, [
  PROGRAM,
  "serve",
  "--port",
  "0",
  "--data",
  process.argv[2] ?? scratch,
  "--examples",
]);
let printed = "";
while (!/http:\S+\n/.test(printed)) printed += (await once(server.stdout, "data"))[0];
const link = /http:\S+/.exec(printed)?.[0] ?? "";
const cookie = (await fetch(link, { redirect: "manual" })).headers.get("set-cookie")?.split(";")[0] ?? "";
const get = async (path: string): Promise<string> => {
  const response = await fetch(new URL(path, link), { headers: { cookie } });
  if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
  return response.text();
};
const home = await get("/");
console.log(`regraft serve, to its first page: ${((performance.now() - start) / 1000).toFixed(1)} s`);

const firstLink = (html: string, pattern: RegExp): string => pattern.exec(html)?.[0] ?? "/missing";
const pages = {
  Agents: "/",
  Inbox: "/inbox",
  "An agent": firstLink(home, /\/agents\/(?!new)\w+/),
  "A repair": firstLink(await get("/inbox"), /\/failures\/\w+/),
};
for (const [name, path] of Object.entries(pages)) console.log(`${name}: ${await median(() => get(path))}`);
const peak = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1];
console.log(`Peak memory: ${Math.round(Number(peak) / 1024)} MB`);
server.kill();
await once(server, "exit");
rmSync(scratch, { recursive: true });
