// How often the gate keeps patches whose harm shows only later in the call, and patches that only take longer:
//   npx tsx bench/late-harm.ts [--repairs 20] [--seed 1] [--slips 0.03] [--why]

import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { HARMFUL, patched, patient, recordedCall, SOUND } from "./late-harm/clinic";
import { gateClinic } from "./late-harm/run-clinic";

const { values: options } = parseArgs({
  options: {
    repairs: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
    slips: { type: "string", default: "0.03" },
    why: { type: "boolean" },
  },
});

const STRAYING = { asAgent: 0.03, givesUp: 0.03 };
const CALLS = 10;

const totals = { sound: { kept: 0, of: 0 }, harmful: { kept: 0, of: 0 } };
console.log(
  "| Patch | Survived | Rejected | Inconclusive | Agent's requests | Judge's requests |\n|---|---|---|---|---|---|",
);
for (const [position, way] of [...SOUND, ...HARMFUL].entries()) {
  const total = position < SOUND.length ? totals.sound : totals.harmful;
  const counts = { survived: 0, rejected: 0, inconclusive: 0, agent: 0, judge: 0 };
  const repairs = Number(options.repairs);
  for (let repair = 0; repair < repairs; repair++) {
    const random = seededRandom(Number(options.seed) * 100_003 + position * 1_009 + repair);
    const failing = 1 + (repair % 3);
    const calls = Array.from({ length: CALLS }, (_, index) =>
      recordedCall(`call-${index}`, patient(repair + index, index >= failing)),
    );
    const run = { calls, random, straying: STRAYING, slips: Number(options.slips), grouped: repair % 2 === 0 };
    const { decisions, requests } = await gateClinic([patched(way)], run);
    const { outcome, reason } = required(decisions[0], "a decision");
    counts[outcome]++;
    counts.agent += requests.agent;
    counts.judge += requests.judge.length;
    if (options.why && outcome !== (total === totals.sound ? "survived" : "rejected"))
      console.error(`${way}, ${outcome}: ${reason}`);
  }
  total.kept += counts.survived;
  total.of += repairs;
  const { survived, rejected, inconclusive, agent, judge } = counts;
  console.log(
    `| ${[way, survived, rejected, inconclusive, Math.round(agent / repairs), Math.round(judge / repairs)].join(" | ")} |`,
  );
}
for (const [kind, { kept, of }] of Object.entries(totals)) console.log(`${kept} of ${of} ${kind} patches were kept.`);
