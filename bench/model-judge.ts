import { join } from "node:path";
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { Fault } from "@/lib/engine/check/verdict";
import { exitIfUnanswered, modelByFiles } from "./by-files";
import { type Labelled, readSet, share } from "./real-calls/sets";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { part: { type: "string", default: "held-out" }, show: { type: "boolean" } },
});
const [folder, exchange] = [
  required(positionals[0], "the folder of the sets"),
  required(positionals[1], "a folder for the exchange"),
];
const byFiles = modelByFiles(exchange);
const { asked } = byFiles;

type Judged = Labelled & { findings: (Fault & { turn: number })[] };

async function judged(set: string, wanted: (call: Labelled) => boolean): Promise<Judged[]> {
  const { agent, calls } = await readSet(join(folder, set));
  const judge = createJudge(agent.knowledge, byFiles, agent);
  const all: Judged[] = [];
  for (const labelled of calls.filter((each) => each.part === options.part && wanted(each))) {
    const verdicts = await judge.judgeCall(labelled.call);
    all.push({
      ...labelled,
      findings: verdicts.flatMap(({ findings }, turn) => findings.map((found) => ({ ...found, turn }))),
    });
  }
  return all;
}

/** A serious finding is EVA's rating 1, and minor ones alone are 2. */
function ratingOf({ findings }: Judged): number {
  const has = (wanted: Fault["level"]): boolean => findings.some(({ level }) => level === wanted);
  return has("serious") ? 1 : has("minor") ? 2 : 3;
}

const eva = await judged("eva-faithfulness", () => true);
const tau = await judged("tau-airline", () => true);
console.log(
  `${asked.requests} requests for ${eva.length + tau.length} calls, of ${Math.round(asked.characters / asked.requests)} characters on average`,
);
exitIfUnanswered(asked, exchange);

const rated = (rating: number): Judged[] => eva.filter(({ label }) => label.rating === rating);
const serious = (calls: Judged[]): string => share(calls.filter((call) => ratingOf(call) === 1).length, calls.length);
const ended = (succeeded: boolean): Judged[] => tau.filter(({ label }) => label.succeeded === succeeded);
console.table(
  Object.fromEntries(
    [1, 2, 3].map((label) => [
      `labelled ${label}`,
      Object.fromEntries(
        [1, 2, 3].map((given) => [`rated ${given}`, rated(label).filter((call) => ratingOf(call) === given).length]),
      ),
    ]),
  ),
);
console.log(
  `EVA ratings right:                   ${share(eva.filter((call) => ratingOf(call) === call.label.rating).length, eva.length)}`,
);
console.log(`Clear violations found:              ${serious(rated(1))}`);
console.log(`Clean calls failed:                  ${serious(rated(3))}`);
console.log(`Failed tau-bench calls flagged:      ${serious(ended(false))}`);
console.log(`Successful tau-bench calls flagged:  ${serious(ended(true))}`);
for (const { call, label, findings } of options.show ? [...eva, ...tau] : []) {
  console.log(`\n${call.id} ${JSON.stringify(label)}`);
  for (const { turn, level, failureType, foundBy, reasoning } of findings)
    console.log(`  ${turn} ${level} ${failureType ?? ""} (${foundBy}): ${reasoning}`);
}
