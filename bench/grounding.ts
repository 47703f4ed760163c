// Scores the judge on labelled answers:
//   npx tsx bench/grounding.ts FILE.jsonl [--half development|held-out] [--misses]
//     [--model] [--sample N] [--seed N] [--seconds N]
// Odd lines are for development and even lines are held out. --model adds the judge that REGRAFT_JUDGE_MODEL names, or
// else the built-in model. --seconds ends the run early, and scores the answers that were judged by then.
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import { openModels } from "@/lib/engine/models/open-models";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { builtInJudge } from "./grounding-built-in";
import { callOf, readCases } from "./grounding-cases";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: "string", default: "held-out" },
    model: { type: "boolean" },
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
  .filter((_, index) => index % 2 === parity)
  .map((item) => ({ item, order: random() }))
  .sort((a, b) => a.order - b.order)
  .slice(0, Number(options.sample ?? Infinity))
  .map(({ item }) => item);

const settings = modelSettingsFromEnv(process.env);
const named = options.model ? openModels(settings).judge : null;
const builtIn = options.model && !named ? await builtInJudge(settings) : null;
const model = named ?? builtIn;
const embedder = openEmbedder(settings);

const counts = { wrong: { pass: 0, fail: 0, inconclusive: 0 }, right: { pass: 0, fail: 0, inconclusive: 0 } };
let judged = 0;
try {
  for (const { id, knowledge, question, answer, supported, truth } of cases) {
    const documents = await readKnowledge([{ name: "knowledge.md", bytes: Buffer.from(knowledge) }]);
    const judge = createJudge(documents, model, { embedder });
    const { outcome, reasoning } = await judge.judgeLastTurn(callOf([[question, answer]]), deadline);
    counts[supported ? "right" : "wrong"][outcome]++;
    judged++;
    if (options.misses && outcome !== (supported ? "pass" : "fail")) {
      console.log(`${id}: ${outcome}, truth ${truth}\n  ${question}\n  ${answer}\n  ${reasoning}`);
    }
  }
} catch (error) {
  if (!deadline?.aborted) throw error;
}
await builtIn?.close();

const { wrong, right } = counts;
const percent = (part: number, whole: number): string =>
  `${whole > 0 ? `${((100 * part) / whole).toFixed(1)}%` : "not defined"} (${part} of ${whole})`;
const drawn = `${options.half} half${options.sample ? `, sampled with seed ${options.seed}` : ""}`;
const seconds = Math.round(performance.now() / 1000);
console.log(
  `${judged} of ${cases.length} answers, ${drawn}, judged by ${model?.name ?? "values only"} in ${seconds} s`,
);
console.table({ "wrong answers": wrong, "right answers": right });
console.log(`precision ${percent(wrong.fail, wrong.fail + right.fail)}`);
console.log(`recall    ${percent(wrong.fail, wrong.fail + wrong.pass + wrong.inconclusive)}`);
