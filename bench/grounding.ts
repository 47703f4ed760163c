// Scores the judge on labelled answers:
//   npx tsx bench/grounding.ts FILE.jsonl [--half development|held-out] [--misses]
//     [--model] [--sample N] [--seed N] [--seconds N] [--by-group] [--undocumented]
// Odd lines are for development and even lines are held out; --by-group splits by a hash of `group` instead.
// --undocumented takes the section that the question heads out of the knowledge, so that no verdict is called for.
// --model adds the judge that REGRAFT_JUDGE_MODEL names, or
// else the built-in model. --seconds ends the run early, and scores the answers that were judged by then.

import { createHash } from "node:crypto";
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { createJudge } from "@/lib/engine/check/create-judge";
import { isRight } from "@/lib/engine/check/verdict";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import { openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv, usesEndpoint } from "@/lib/engine/models/settings";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { callOf, readCases } from "./grounding-cases";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: "string", default: "held-out" },
    model: { type: "boolean" },
    "by-group": { type: "boolean" },
    undocumented: { type: "boolean" },
    misses: { type: "boolean" },
    sample: { type: "string" },
    seed: { type: "string", default: "1" },
    seconds: { type: "string" },
  },
});
const deadline = options.seconds ? AbortSignal.timeout(Number(options.seconds) * 1000) : undefined;
const parity = ["development", "held-out"].indexOf(options.half);
if (parity < 0) throw new Error("--half is development or held-out.");
const random = seededRandom(Number(options.seed));
const cases = readCases(required(positionals[0], "a file of cases"))
  .filter(
    ({ group }, index) =>
      (options["by-group"] ? createHash("sha256").update(group).digest().readUInt8() : index) % 2 === parity,
  )
  .map((item) => ({ item, order: random() }))
  .sort((a, b) => a.order - b.order)
  .slice(0, Number(options.sample ?? Infinity))
  .map(({ item }) => item);

const settings = modelSettingsFromEnv(process.env);
const models = openModels({ ...settings, builtInJudge: !usesEndpoint(settings) });
const model = options.model ? models.judge : null;
const embedder = openEmbedder(settings);

const none = { pass: 0, unchecked: 0, fail: 0, inconclusive: 0 };
const counts = { wrong: { ...none }, right: { ...none } };
let judged = 0;
try {
  for (const { id, knowledge, question, answer, supported, truth } of cases) {
    const sections = knowledge.split(/^(?=## )/m);
    // A question names its business as the source wrote it, and the headings do not.
    const kept = sections.filter(
      (text) => !(options.undocumented && text.toLowerCase().startsWith(`## ${question.toLowerCase()}`)),
    );
    if (options.undocumented && kept.length === sections.length) continue;
    const documents = await readKnowledge([{ name: "knowledge.md", bytes: Buffer.from(kept.join("")) }]);
    const judge = createJudge(documents, model, { embedder });
    const verdict = await judge.judgeLastTurn(callOf([[question, answer]]), deadline);
    const { reasoning } = verdict;
    const outcome = verdict.outcome === "pass" && !isRight(verdict) ? "unchecked" : verdict.outcome;
    counts[supported ? "right" : "wrong"][outcome]++;
    judged++;
    if (options.misses && outcome !== (supported ? "pass" : "fail")) {
      console.log(`${id}: ${outcome}, truth ${truth}\n  ${question}\n  ${answer}\n  ${reasoning}`);
    }
  }
} catch (error) {
  if (!deadline?.aborted) throw error;
}
await models.close();

const { wrong, right } = counts;
const percent = (part: number, whole: number): string =>
  `${whole > 0 ? `${((100 * part) / whole).toFixed(1)}%` : "not defined"} (${part} of ${whole})`;
const drawn = `${options.half} half${options.sample ? `, sampled with seed ${options.seed}` : ""}`;
const seconds = Math.round(performance.now() / 1000);
console.log(
  `${judged} of ${cases.length} answers, ${drawn}, judged by ${model?.name ?? "values only"} in ${seconds} s and ${models.requests} requests`,
);
console.table({ "wrong answers": wrong, "right answers": right });
console.log(`precision ${percent(wrong.fail, wrong.fail + right.fail)}`);
console.log(`recall    ${percent(wrong.fail, wrong.fail + wrong.pass + wrong.unchecked + wrong.inconclusive)}`);
