// Time and peak memory of `regraft check` on many calls. Needs `npm run build`.
//   npx tsx bench/check-stream.ts [calls ...]

import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { PROGRAM } from "@/test/harness/program";
import { BASE_SETTING, makeWorld } from "./gate/world";

const REPORT_MEMORY = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;
const world = makeWorld({ ...BASE_SETTING, calls: 500, questions: 2, failures: 25 }, "breaks one", seededRandom(1));

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1_000, 10_000, 100_000]) {
  const folder = mkdtempSync(join(tmpdir(), "regraft-bench-"));
  writeFileSync(join(folder, "workflow.json"), JSON.stringify(world.workflows.live));
  writeFileSync(join(folder, "prices.md"), world.knowledge);
  for (let id = 0; id < count; id += world.calls.length) {
    const lines = world.calls.map((call, offset) => `${JSON.stringify({ ...call, id: id + offset })}\n`);
    appendFileSync(join(folder, "calls.jsonl"), lines.join(""));
  }
  const line = "check --workflow workflow.json --calls calls.jsonl --knowledge prices.md --judge values --json";
  const start = performance.now();
  const { stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, PROGRAM, ...line.split(" ")], {
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  const megabytes = Math.round(Number(stderr.trim().split("\n").at(-1)) / 1024);
  console.log(`${count} calls of 5 turns: ${((performance.now() - start) / 1000).toFixed(1)} s, ${megabytes} MB`);
  rmSync(folder, { recursive: true });
}
