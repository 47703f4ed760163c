import { InputError } from "@/lib/base/input-error";
import { required } from "@/lib/base/invariant";
import { counted, letterOf } from "@/lib/base/wording";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { estimateGate } from "@/lib/engine/gate/estimate";
import type { Decision } from "@/lib/engine/gate/evidence";
import { isAmong, riskyChanges } from "@/lib/engine/gate/risky-changes";
import { runGate } from "@/lib/engine/gate/run-gate";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { collect, withChecking } from "../checking";
import { tellReplayEstimate } from "../estimates";
import { EXIT, type ExitStatus } from "../exit-status";
import { refuseIfUnwritable, writeWhole } from "../files";
import { loadAgent, loadWorkflow } from "../load-agent";
import type { ValidateOptions } from "../options";
import { decisionJson, formatCandidate, formatCost, spendJson } from "../output/format-candidate";
import { junitReport, markdownReport } from "../output/reports";
import { plain, print, printJson } from "../output/terminal";
import { gateEffectsOf, historyOf, warnOfStandIn } from "../replaying";
import { openReview } from "../second-opinion";

export async function validate(options: ValidateOptions): Promise<ExitStatus> {
  const { agent } = await loadAgent(options);
  const review = openReview();
  const candidates: Workflow[] = [];
  for (const file of options.candidate) candidates.push((await loadWorkflow(file)).workflow);
  refuseUnknownNames(agent.workflow, candidates, options.accept);
  for (const path of [options.summary, options.junit]) if (path) await refuseIfUnwritable(path);

  return withChecking(agent, options, async (checking) => {
    const calls = await collect(checking.calls);
    const failures = groupFailures(agent.workflow, calls);
    const history = await historyOf(agent, calls, options, checking);
    warnOfStandIn(checking);
    const { stop, models, problems } = checking;
    const input = { ...history, candidates, failures };
    if (!stop.reason) tellReplayEstimate(checking, await estimateGate(input));
    const decisions = stop.reason
      ? candidates.map(() => unjudged(`The past calls could not be judged. ${stop.reason}`))
      : await runGate(input, gateEffectsOf(checking));
    const reported = await Promise.all(
      decisions.map(async (decision, index) => {
        const workflow = required(candidates[index], "the candidate");
        const file = required(options.candidate[index], "its file");
        return { file, workflow, decision: await review({ ...input, workflow, decision }) };
      }),
    );
    if (options.summary) await writeWhole(options.summary, markdownReport(agent.workflow, reported, models.spend));
    if (options.junit) await writeWhole(options.junit, junitReport(reported));

    if (options.json) {
      await printJson({
        candidates: reported.map(({ file, decision }) => ({ file, ...decisionJson(decision) })),
        failures: failures.map(({ title, turns }) => ({ title, turns: turns.length })),
        problems,
        ...spendJson(models.spend),
      });
    } else {
      const task = failures.map(({ title }) => `To fix: ${plain(title)}`);
      const plainTest = `${calls.length > 0 ? `No answer in ${counted(calls.length, "call")} was wrong` : "There are no calls"}, so this is a regression test.`;
      const blocks = reported.map(({ file, workflow, decision }, index) =>
        formatCandidate(`${letterOf(index)}  ${file}`, decision, agent.workflow, workflow),
      );
      await print(...(task.length > 0 ? task : [plainTest]), "", ...blocks, formatCost(models.spend));
    }
    if (models.budget.hasRefused) return EXIT.couldNotTell;
    if (decisions.some(({ outcome }) => outcome === "survived")) return EXIT.ok;
    return decisions.some(({ outcome }) => outcome === "inconclusive") ? EXIT.couldNotTell : EXIT.wrong;
  });
}

function unjudged(reason: string): Decision {
  return { outcome: "inconclusive", reason, caveats: [], killedBy: null, confidence: 0, cells: [] };
}

function refuseUnknownNames(live: Workflow, candidates: Workflow[], accepted: string[] = []): void {
  const names = [...new Set(candidates.flatMap((workflow) => riskyChanges(live, workflow).map(({ name }) => name)))];
  const unknown = accepted.find((name) => !isAmong(names, name));
  if (unknown === undefined) return;
  const known = names.length > 0 ? `There are: ${names.map((name) => `"${name}"`).join(", ")}.` : "There are none.";
  throw new InputError(
    "--accept",
    null,
    `no edited workflow has a change to accept that is named "${unknown}". ${known}`,
  );
}
