import type { JudgedCall } from "@/cli/judging";
import { countGoals, formatRate, noRates } from "@/cli/output/goal-rates";
import { required } from "@/lib/base/invariant";
import { counted } from "@/lib/base/wording";
import type { CheckedCall, Finding } from "@/lib/engine/blame/failure";
import { failureKey, failureTitle } from "@/lib/engine/blame/group-failures";
import { isRight, type Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { listFindings } from "@/lib/features/calls/list-findings";
import { type Checking, withChecking } from "../checking";
import { EXIT, type ExitStatus } from "../exit-status";
import { NOT_SAMPLED } from "../judging";
import { loadAgent } from "../load-agent";
import type { CallOptions } from "../options";
import { formatCost, spendJson } from "../output/format-candidate";
import { formatFinding } from "../output/format-finding";
import { colors, plain, print, write } from "../output/terminal";

const EXAMPLES_SHOWN = 3;
const OUTPUT_CHUNK = 65_536;

type Counts = Record<
  "calls" | "right" | "partlyChecked" | "wrong" | "inconclusive" | "unchecked" | "notSampled",
  number
>;

export async function check(options: CallOptions): Promise<ExitStatus> {
  const { agent } = await loadAgent(options);
  return withChecking(agent, options, async (checking) => {
    const counts: Counts = {
      calls: 0,
      right: 0,
      partlyChecked: 0,
      wrong: 0,
      inconclusive: 0,
      unchecked: 0,
      notSampled: 0,
    };
    await (options.json ? printAsJson : printReadably)(agent, checking, counts);
    if (counts.wrong > 0) return EXIT.wrong;
    return counts.inconclusive > 0 || checking.stop.reason ? EXIT.couldNotTell : EXIT.ok;
  });
}

/** The turn needs the judge model, which was not shown its call. */
function isNotSampled({ outcome, reasoning }: Verdict): boolean {
  return outcome === "inconclusive" && reasoning.includes(NOT_SAMPLED);
}

function count(counts: Counts, { findings }: CheckedCall): void {
  counts.calls++;
  for (const { verdict } of findings) {
    if (verdict.outcome === "pass")
      counts[isRight(verdict) ? "right" : verdict.checked ? "partlyChecked" : "unchecked"]++;
    else if (isNotSampled(verdict)) counts.notSampled++;
    else counts[verdict.outcome === "fail" ? "wrong" : "inconclusive"]++;
  }
}

/** Written as the calls are checked. If the run then fails, the document is closed with an `error`. */
async function printAsJson(
  { goals = [] }: Agent,
  { calls, problems, models }: Checking,
  counts: Counts,
): Promise<void> {
  let pending = '{"calls": [';
  let isBegun = false;
  const rates = noRates(goals);
  const ending = (extra: object): string =>
    `\n], ${JSON.stringify({ counts, goals: rates, problems, ...spendJson(models.spend), ...extra }).slice(1)}\n`;
  try {
    for await (const checked of calls) {
      pending += `${counts.calls > 0 ? "," : ""}\n${JSON.stringify(callJson(checked, goals))}`;
      countGoals(rates, checked.goals);
      count(counts, checked);
      if (pending.length < OUTPUT_CHUNK) continue;
      await write(pending);
      [pending, isBegun] = ["", true];
    }
  } catch (error) {
    if (isBegun) await write(pending + ending({ error: String(error) }));
    throw error;
  }
  await write(pending + ending({}));
}

function callJson({ call, findings, goals: outcomes }: JudgedCall, goals: Goal[]): object {
  const turns = findings.map(({ verdict, speakingNode, blame }, index) => ({
    caller: call.turns[index]?.caller,
    reply: call.turns[index]?.reply,
    outcome: verdict.outcome,
    checked: verdict.outcome === "pass" ? isRight(verdict) : verdict.checked && !isNotSampled(verdict),
    ...(isNotSampled(verdict) && { notSampled: true }),
    failureType: verdict.failureType,
    wrongSpan: verdict.wrongSpan?.text ?? null,
    truth: verdict.truth,
    citation: verdict.citation?.text ?? null,
    source: verdict.citation && { name: verdict.citation.name, place: verdict.citation.place },
    reasoning: verdict.reasoning,
    decidedBy: verdict.decidedBy,
    escalation: verdict.escalation,
    ...listFindings(verdict, required(call.turns[index], "the turn")),
    speakingNode,
    rootNode: blame?.cause.node ?? null,
    ...(blame && { rootCause: blame.cause, signature: blame.signature }),
  }));
  return { id: call.id, turns, goals: goals.map(({ name }, at) => ({ name, outcome: outcomes[at] })) };
}

function titleOf(workflow: Workflow, { blame, verdict }: Finding): string {
  if (blame) return colors.red(`✗ ${plain(failureTitle(workflow, blame))}`);
  return verdict.outcome === "pass"
    ? "· Minor findings, which do not count as wrong answers"
    : colors.yellow("? Could not be checked");
}

async function printReadably(
  { workflow, goals = [] }: Agent,
  { calls, models }: Checking,
  counts: Counts,
): Promise<void> {
  const rates = noRates(goals);
  const groups = new Map<string, { title: string; turns: number; examples: string[] }>();
  for await (const checked of calls) {
    count(counts, checked);
    countGoals(rates, checked.goals);
    for (const [index, finding] of checked.findings.entries()) {
      const { blame, verdict } = finding;
      if ((verdict.outcome === "pass" && verdict.findings.length === 0) || isNotSampled(verdict)) continue;
      const key = blame ? failureKey(blame) : verdict.outcome;
      const group = groups.get(key) ?? { title: titleOf(workflow, finding), turns: 0, examples: [] };
      groups.set(key, group);
      if (++group.turns > EXAMPLES_SHOWN) continue;
      const place = colors.dim(`  Call ${plain(checked.call.id)}, turn ${index + 1}`);
      group.examples.push(
        `${place}\n${formatFinding(workflow, required(checked.call.turns[index], "the turn"), finding)}\n`,
      );
    }
  }
  for (const { title, turns, examples } of [...groups.values()].sort((a, b) => b.turns - a.turns)) {
    await print(`${colors.bold(title)} (${counted(turns, "turn")})`, ...examples);
  }
  const { right, partlyChecked, wrong, inconclusive, unchecked, notSampled } = counts;
  const unseen = notSampled > 0 ? `, ${notSampled} not judged (outside the share of calls judged)` : "";
  const partly = partlyChecked > 0 ? `, ${partlyChecked} partly checked` : "";
  const turns = `${wrong} wrong, ${right} right${partly}, ${inconclusive} inconclusive, ${unchecked} with nothing checked`;
  await print(
    ...rates.map(formatRate),
    `${counted(counts.calls, "call")}. Turns: ${turns}${unseen}.`,
    formatCost(models.spend),
  );
}
