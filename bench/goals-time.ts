// What the suggested goals without a question add to the processor time of `regraft check`:
//   npx tsx bench/goals-time.ts [CALLS...]

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { suggestGoals } from "@/lib/engine/probe/suggest-goals";
import { readTools } from "@/lib/engine/workflow/tools";
import { fileOf } from "@/test/fixtures/graph-parts";
import { PROGRAM } from "@/test/harness/program";
import { CLINIC, CLINIC_TOOLS, PRICES, patient, recordedCall } from "./late-harm/clinic";

const REPORT_TIME = `data:text/javascript,process.on("exit", () => console.error(process.cpuUsage().user + process.cpuUsage().system))`;
const ROUNDS = 5;
const goals = suggestGoals(CLINIC, readTools(fileOf("tools.json", CLINIC_TOOLS)));

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1_000, 10_000]) {
  const folder = mkdtempSync(join(tmpdir(), "regraft-bench-"));
  const calls = Array.from({ length: count }, (_, index) =>
    JSON.stringify(recordedCall(`${index}`, patient(index, true))),
  );
  const files = {
    "workflow.json": JSON.stringify(CLINIC),
    "tools.json": JSON.stringify(CLINIC_TOOLS),
    "goals.json": JSON.stringify(goals),
    "fees.md": PRICES,
    "calls.jsonl": calls.join("\n"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const secondsOf = (more: string): number => {
    const line = `check --workflow workflow.json --tools tools.json --calls calls.jsonl --knowledge fees.md --judge values --json${more}`;
    const { stderr } = spawnSync(process.execPath, ["--import", REPORT_TIME, PROGRAM, ...line.split(" ")], {
      cwd: folder,
      stdio: ["ignore", "ignore", "pipe"],
      encoding: "utf8",
    });
    return Number(stderr.trim().split("\n").at(-1)) / 1e6;
  };
  const rounds = Array.from({ length: ROUNDS }, () => [secondsOf(""), secondsOf(" --goals goals.json")]);
  const [without = 0, withGoals = 0] = [0, 1].map(
    (side) => rounds.map((round) => round[side] ?? 0).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)],
  );
  console.log(
    `${count} calls: ${without.toFixed(2)} s without goals and ${withGoals.toFixed(2)} s with ${goals.length}, ${(100 * (withGoals / without - 1)).toFixed(1)}% more`,
  );
  rmSync(folder, { recursive: true });
}
