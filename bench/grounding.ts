// Scores the judge on labelled answers:
//   npx tsx bench/grounding.ts FILE.jsonl [--half development|held-out] [--model] [--misses]
// Odd lines are for development and even lines are held out. --model adds the judge that REGRAFT_JUDGE_MODEL names.
import { parseArgs } from "node:util";
import { required } from "@/lib/input/invariant";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import { openModels } from "@/lib/models/open-models";
import { modelSettingsFromEnv } from "@/lib/models/settings";
import { createJudge } from "@/lib/oracle/create-judge";
import { callOf, readCases } from "./grounding-cases";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { half: { type: "string", default: "held-out" }, model: { type: "boolean" }, misses: { type: "boolean" } },
});
const parity = options.half === "development" ? 0 : 1;
const cases = readCases(required(positionals[0], "a file of cases")).filter((_, index) => index % 2 === parity);
const models = options.model ? openModels(modelSettingsFromEnv(process.env), {}) : null;
const model = models && required(models.judge, "a judge model in REGRAFT_JUDGE_MODEL");

const counts = { wrong: { pass: 0, fail: 0, inconclusive: 0 }, right: { pass: 0, fail: 0, inconclusive: 0 } };
for (const { id, knowledge, question, answer, supported, truth } of cases) {
  const judge = createJudge(await readKnowledge([{ name: "knowledge.md", bytes: Buffer.from(knowledge) }]), model);
  const { outcome, reasoning } = await judge.judgeLastTurn(callOf([[question, answer]]));
  counts[supported ? "right" : "wrong"][outcome]++;
  if (options.misses && outcome !== (supported ? "pass" : "fail")) {
    console.log(`${id}: ${outcome}, truth ${truth}\n  ${question}\n  ${answer}\n  ${reasoning}`);
  }
}
await models?.close();

const { wrong, right } = counts;
const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
console.log(`${cases.length} answers, ${options.half} half, judged by ${model?.name ?? "values only"}`);
console.table({ "wrong answers": wrong, "right answers": right });
console.log(`precision ${percent(wrong.fail, wrong.fail + right.fail)}`);
console.log(`recall    ${percent(wrong.fail, wrong.fail + wrong.pass + wrong.inconclusive)}`);
