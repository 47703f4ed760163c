// Scores the checks that need no model on public calls of agents that use tools:
//   npx tsx bench/real-calls.ts FOLDER [--part development|held-out] [--plants N] [--show alarms|doubts|plants]
// --built-in adds the built-in judge, on the good calls alone.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { Fault } from "@/lib/engine/check/verdict";
import { openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { findValues } from "@/lib/engine/values/find-values";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { plantAmount } from "./real-calls/plant";
import { isGood, readSet, SETS, share } from "./real-calls/sets";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    part: { type: "string", default: "held-out" },
    plants: { type: "string", default: "10" },
    "built-in": { type: "boolean" },
    show: { type: "string" },
  },
});

function show(what: string, id: string, reply: string, at: number, note: string): void {
  if (options.show === what)
    console.log(`${id}: ${note}\n    ${reply.slice(Math.max(0, at - 130), at + 70).replace(/\s+/g, " ")}`);
}

const models = openModels({ ...modelSettingsFromEnv(process.env), builtInJudge: true });
const model = options["built-in"] ? models.judge : null;
const random = seededRandom(1);
const count = { good: 0, flagged: 0, doubted: 0, turns: 0, turnsInDoubt: 0, others: 0, othersFlagged: 0 };
const plants = { named: 0, doubted: 0, passed: 0, unchecked: 0, withTruth: 0, rightTruth: 0 };
let [turnsJudged, ms] = [0, 0];
for (const set of SETS) {
  const { agent, calls } = await readSet(join(required(positionals[0], "the folder of the sets"), set));
  const judge = createJudge(agent.knowledge, model, agent);
  for (const labelled of calls.filter((each) => each.part === options.part && (!model || isGood(each)))) {
    const { call } = labelled;
    const begun = performance.now();
    const verdicts = await judge.judgeCall(call);
    [turnsJudged, ms] = [turnsJudged + verdicts.length, ms + performance.now() - begun];
    const having = (wanted: string): number => verdicts.filter(({ outcome }) => outcome === wanted).length;
    if (!isGood(labelled)) {
      count.others++;
      count.othersFlagged += Number(having("fail") > 0);
      continue;
    }
    count.good++;
    count.flagged += Number(having("fail") > 0);
    count.doubted += Number(having("fail") === 0 && having("inconclusive") > 0);
    count.turns += verdicts.length;
    count.turnsInDoubt += having("inconclusive");
    for (const [turn, { findings }] of verdicts.entries())
      for (const { level, span, reasoning } of findings)
        show(
          level === "serious" ? "alarms" : "doubts",
          `${call.id} turn ${turn}`,
          call.turns[turn]?.reply ?? "",
          span?.start ?? 0,
          reasoning,
        );

    for (let made = 0; made < Number(options.plants); made++) {
      const planted = plantAmount(call, random);
      if (!planted) break;
      const { findings, unchecked } = await judge.judgeLastTurn(planted.call);
      const covers = (span: Fault["span"]): boolean =>
        Boolean(span && span.start <= planted.start && planted.start < span.end);
      const found = findings.find(({ span }) => covers(span));
      const fate = found
        ? found.level === "serious"
          ? "named"
          : "doubted"
        : unchecked.some(covers)
          ? "unchecked"
          : "passed";
      plants[fate]++;
      const isRight = findValues(found?.truth ?? "").some(({ readings }) => readings.includes(planted.was));
      plants.withTruth += Number(Boolean(found?.truth));
      plants.rightTruth += Number(isRight);
      if (!isRight)
        show(
          "plants",
          call.id,
          planted.call.turns[planted.turn]?.reply ?? "",
          planted.start,
          `${fate}, was ${planted.was}, truth ${found?.truth}`,
        );
    }
  }
}

const planted = plants.named + plants.doubted + plants.passed + plants.unchecked;
await models.close();
console.log(
  `The ${options.part} part, with ${model ? `${model.name}: ${models.requests} requests in ${Math.round(ms / 1000)} s` : "no model"}`,
);
console.log(`Good calls flagged:        ${share(count.flagged, count.good)}`);
console.log(
  `Good calls left in doubt:  ${share(count.doubted, count.good)}; their turns ${share(count.turnsInDoubt, count.turns)}`,
);
console.log(`Other calls flagged:       ${share(count.othersFlagged, count.others)}`);
for (const fate of ["named", "doubted", "unchecked", "passed"] as const)
  console.log(`Planted amounts ${fate}:`.padEnd(27) + share(plants[fate], planted));
console.log(`True value given rightly:  ${share(plants.rightTruth, plants.withTruth)}`);
console.log(`Turns a second, cold:      ${Math.round((1000 * turnsJudged) / ms)}`);
