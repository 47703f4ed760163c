// Plants each kind of root cause in each workflow of a folder, as text and voice runs, and counts the right blames.
//   npx tsx bench/root-causes.ts FOLDER [--why]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkCall } from "@/lib/engine/blame/check-call";
import { callFromRun } from "@/lib/engine/calls/dograh-run";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { plantCases } from "./root-causes/plant";
import { runLogOf } from "./root-causes/run-log";

const folder = process.argv[2];
if (!folder) throw new Error("Name a folder of Dograh workflows.");
const random = seededRandom(1);
const scores = new Map<string, boolean[]>();

for (const name of readdirSync(folder).filter((file) => file.endsWith(".json"))) {
  const { workflow } = readWorkflow({ name, bytes: readFileSync(join(folder, name)) });
  for (const planted of plantCases(workflow, random)) {
    const knowledge = await readKnowledge([{ name: "prices.md", bytes: new TextEncoder().encode(planted.knowledge) }]);
    const agent = { workflow: planted.workflow, tools: [], knowledge };
    for (const mode of ["textchat", "twilio"]) {
      const call = callFromRun(runLogOf(planted, mode), agent.workflow, []);
      const { findings } = await checkCall(agent, call, createJudge(knowledge, null, agent));
      const cause = findings.findLast(({ blame }) => blame)?.blame?.cause;
      const isRight = cause?.kind === planted.expected.kind && cause.node === planted.expected.node;
      scores.set(planted.title, [...(scores.get(planted.title) ?? []), isRight]);
      if (!isRight && process.argv.includes("--why"))
        console.error(name, mode, planted.title, planted.turns.at(-1), cause);
    }
  }
}

console.log("| Planted cause | Right | Cases |\n|---|---|---|");
for (const [title, results] of [...scores, ["All", [...scores.values()].flat()] as const]) {
  console.log(
    `| ${title} | ${((100 * results.filter(Boolean).length) / results.length).toFixed(1)}% | ${results.length} |`,
  );
}
