// Times `regraft pull` against the stand-in Dograh. Build first, then: npx tsx bench/pull.ts [runs]

import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { DOGRAH_KEY, startFakeDograh } from "@/test/fakes/dograh";
import { newAgent } from "@/test/fakes/dograh-store";
import { PROGRAM } from "@/test/harness/program";
import { addRuns, LATENCY_MS } from "./dograh-runs";

const runs = Number(process.argv[2] ?? 10_000);

const fake = await startFakeDograh(LATENCY_MS);
fake.agents.set(7, newAgent("Shop", { nodes: [], edges: [] }));
const out = await mkdtemp(join(tmpdir(), "regraft-pull-"));

async function time(name: string): Promise<void> {
  fake.requests.length = 0;
  const command = [PROGRAM, "pull", "--dograh", fake.url, "--agent", "7", "--out", out, "--json"];
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, command, {
    env: { ...process.env, DOGRAH_API_KEY: DOGRAH_KEY },
  });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${name}: ${JSON.parse(stdout).calls} calls, ${seconds} s, ${fake.requests.length} requests`);
}

try {
  addRuns(fake, runs);
  await time("First pull");
  await time("Nothing new");
  addRuns(fake, 100);
  await time("100 new runs");
  console.log(`At most ${fake.mostAtOnce} requests at once, with ${LATENCY_MS} ms of latency each`);
} finally {
  await fake.close();
  await rm(out, { recursive: true });
}
