// Times `regraft pull` against the stand-in Dograh. Build first, then: npx tsx bench/pull.ts [runs]
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { required } from "@/lib/input/invariant";
import { DOGRAH_KEY, fakeRun, startFakeDograh } from "@/test/fake-dograh";
import { newAgent } from "@/test/fake-dograh-store";
import { bin } from "../package.json";

const LATENCY_MS = 20;
const TURNS = 12;
const runs = Number(process.argv[2] ?? 10_000);

const fake = await startFakeDograh(LATENCY_MS);
const agent = newAgent("Shop", { nodes: [], edges: [] });
fake.agents.set(7, agent);
const out = await mkdtemp(join(tmpdir(), "regraft-pull-"));

function addRuns(count: number): void {
  const version = required(agent.versions[0], "the first version").id;
  for (let added = 0; added < count; added++) {
    const run = fakeRun(fake.runs.size + 1, version, "How much is a brake bleed?", "The brake bleed is $58.");
    const logs = run.logs as { realtime_feedback_events: object[] };
    logs.realtime_feedback_events = Array(TURNS).fill(logs.realtime_feedback_events).flat();
    fake.runs.set(run.id, run);
  }
}

async function time(name: string): Promise<void> {
  fake.requests.length = 0;
  const command = [bin.regraft, "pull", "--dograh", fake.url, "--agent", "7", "--out", out, "--json"];
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, command, {
    env: { ...process.env, DOGRAH_API_KEY: DOGRAH_KEY },
  });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${name}: ${JSON.parse(stdout).calls} calls, ${seconds} s, ${fake.requests.length} requests`);
}

try {
  addRuns(runs);
  await time("First pull");
  await time("Nothing new");
  addRuns(100);
  await time("100 new runs");
  console.log(`At most ${fake.mostAtOnce} requests at once, with ${LATENCY_MS} ms of latency each`);
} finally {
  await fake.close();
  await rm(out, { recursive: true });
}
