import { existsSync } from "node:fs";
import { join } from "node:path";
import { tellEstimate } from "@/cli/estimates";
import type { ExitStatus } from "@/cli/exit-status";
import { EXIT } from "@/cli/exit-status";
import { makeFolder, writeWhole } from "@/cli/files";
import { loadAgent } from "@/cli/load-agent";
import type { SuggestOptions } from "@/cli/options";
import { formatCost, spendJson } from "@/cli/output/format-candidate";
import { colors, plain, print, printJson } from "@/cli/output/terminal";
import { withModels } from "@/cli/with-models";
import { InputError } from "@/lib/base/input-error";
import { counted } from "@/lib/base/wording";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { draftScenarios, withWrittenBriefs } from "@/lib/engine/converse/draft-scenarios";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { costOfEstimate } from "@/lib/engine/models/cost";
import { estimateRequests } from "@/lib/engine/models/estimate-requests";
import { rulesByModel, rulesByWording } from "@/lib/engine/probe/prompt-rules";
import { suggestGoals } from "@/lib/engine/probe/suggest-goals";
import { nodeName } from "@/lib/engine/workflow/graph";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import { writeRules } from "@/lib/engine/workflow/node-rules";
/** Writes what the workflow says of its own rules and goals, and scenarios for them, as files that the other commands take. */
export async function suggest(options: SuggestOptions): Promise<ExitStatus> {
  const { agent } = await loadAgent(options);
  const { workflow, tools } = agent;
  const pathOfFile = (name: string): string => join(options.out, name);
  const paths = ["rules.txt", "goals.json", "scenarios.json"].map(pathOfFile);
  await makeFolder(options.out);
  const taken = paths.find((path) => existsSync(path));
  if (taken) throw new InputError(taken, null, "it is already there, and may hold your edits. Choose another folder.");
  return withModels(options, undefined, async (models) => {
    const model = options.by === "model" ? models.proposer : null;
    const goals = suggestGoals(workflow, tools);
    async function write(writer: ChatModel | null): Promise<{ rules: NodeRule[]; scenarios: Scenario[] }> {
      const rules = writer ? await rulesByModel(writer, workflow) : rulesByWording(workflow);
      const drafts = draftScenarios({ workflow, tools, goals }, rules);
      return { rules, scenarios: writer ? await withWrittenBriefs(writer, workflow, drafts) : drafts };
    }
    if (model)
      tellEstimate(
        models,
        "reading the prompts",
        costOfEstimate(await estimateRequests(write), models.priceOf("proposer")),
      );
    const { rules, scenarios } = await write(model);
    const texts = [
      writeRules(rules, workflow),
      ...[goals, scenarios].map((list) => `${JSON.stringify(list, null, 2)}\n`),
    ];
    for (const [index, path] of paths.entries()) await writeWhole(path, texts[index] ?? "");
    if (options.json) await printJson({ rules, goals, scenarios, ...spendJson(models.spend) });
    else {
      await print(
        ...rules.map(({ node, text }) => `${colors.dim("Rule")} ${plain(`${nodeName(workflow, node)}: ${text}`)}`),
        ...goals.map(({ name }) => `${colors.dim("Goal")} ${plain(name)}`),
        `Wrote ${counted(rules.length, "rule")}, ${counted(goals.length, "goal")} and ${counted(scenarios.length, "scenario")} to ${options.out}. Delete those that you do not want.`,
        formatCost(models.spend),
      );
    }
    return EXIT.ok;
  });
}
