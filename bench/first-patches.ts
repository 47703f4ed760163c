// Shows the first three patches for each failure of an agent, with judge and proposer answering through files:
//   npx tsx bench/first-patches.ts AGENT_FOLDER EXCHANGE [--proposer model|rules]
// Answer each EXCHANGE/{judge,proposer}/<name>.request.md in <name>.reply.json, and run it again.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { required } from "@/lib/base/invariant";
import { letterOf } from "@/lib/base/wording";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { createJudge } from "@/lib/engine/check/create-judge";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import { rulesByWording } from "@/lib/engine/probe/prompt-rules";
import { suggestGoals } from "@/lib/engine/probe/suggest-goals";
import { propose } from "@/lib/engine/propose/propose";
import { asWritten } from "@/lib/engine/propose/written-edits";
import { awaitedUploads } from "@/lib/engine/workflow/apply-patch";
import { nodeName } from "@/lib/engine/workflow/graph";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import { exitIfUnanswered, modelByFiles } from "./by-files";
import { readRecordedAgent } from "./recorded-agent";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { proposer: { type: "string", default: "model" } },
});
const [folder, exchange] = [
  required(positionals[0], "the agent's folder"),
  required(positionals[1], "a folder for the exchange"),
];

const { agent, calls } = await readRecordedAgent(folder);
const { workflow, tools, knowledge } = agent;
const [reader, writer] = [modelByFiles(join(exchange, "judge")), modelByFiles(join(exchange, "proposer"))];
const aims = { nodeRules: rulesByWording(workflow), goals: suggestGoals(workflow, tools) };
const judge = createJudge(knowledge, reader, { workflow, tools, ...aims });
const checked = await Promise.all(calls.map((call) => checkCall(agent, call, judge)));
exitIfUnanswered(reader.asked, join(exchange, "judge"));

const lines: string[] = [];
for (const failure of groupFailures(workflow, checked)) {
  lines.push(`\n${failure.title} (calls ${failure.turns.map(({ callId }) => callId).join(", ")})`);
  if (failure.cause.kind === "source") continue;
  const candidates = await propose(
    briefOf({ agent, calls: checked, failure }),
    options.proposer === "model" ? writer : null,
  );
  for (const [position, { patch, writtenBy }] of candidates.entries()) {
    const attached = patch.operator === "add_tool_requirement" ? [...patch.documents, ...patch.tools].length : 0;
    const notes = [
      `by ${writtenBy}`,
      attached > 0 && `attaches ${attached}`,
      ...awaitedUploads(patch).map((file) => `uploads ${file}`),
    ];
    lines.push(`  ${letterOf(position)} ${OPERATOR_TITLES[patch.operator]} (${notes.filter(Boolean).join(", ")})`);
    for (const { node, to, replaces, text } of asWritten(patch, workflow)) {
      const place = [node, to].flatMap((id) => (id ? nodeName(workflow, id) : [])).join(" → ");
      lines.push(`    ${place}: ${replaces ? `“${replaces}” becomes ` : ""}“${text}”`);
    }
  }
}
exitIfUnanswered(writer.asked, join(exchange, "proposer"));
console.log(lines.join("\n"));
