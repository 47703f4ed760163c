import type { FunctionCall } from "@/lib/engine/calls/call";
import { pathOf, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { UNCOVERED } from "@/lib/engine/check/model/model-verdict";
import { recitalFaults } from "@/lib/engine/check/plain/recital";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Played } from "@/lib/engine/replay/play-turn";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { sameValue } from "@/lib/engine/values/same-value";
import { theNode } from "@/lib/engine/workflow/graph";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import { answerFault } from "./answer-faults";
import type { Case } from "./cases";
import { type Comparison, heldBackIn, routeFaults, toolFaults } from "./conduct-faults";
import type { Try } from "./evidence";
import type { Fault } from "./faults";
import { turnsIn } from "./trial";

export function missOf(faults: Fault[], turn: Turn): Try {
  const reason = faults.map((fault) => fault.reason).join(" ");
  return { result: "miss", misses: faults.map(({ miss }) => miss), reason, turn };
}

export function unansweredReason(made: FunctionCall): string {
  return `It calls ${made.name} with ${made.arguments}, and nothing on record shows the answer to that. Save a tool answer in the agent's settings.`;
}

/** Whether a replayed turn did what its case needs. A change of wording alone is no miss. */
export function assess(comparison: Comparison, played: Played, judged: Verdict): Try {
  const { subject } = comparison;
  const { turn } = played;
  const verdict = isOnlyUncovered(subject, turn, judged) ? takenOnTrust(subject, turn, judged) : judged;
  const borrowed = toolCallsOf(turn).find(({ answeredFrom }) => answeredFrom === "other_arguments");
  const answer = borrowed && verdict.failureType !== "wrong_argument" ? undefined : answerFault(subject, turn, verdict);
  const faults = [...(answer ? [answer] : []), ...toolFaults(comparison, turn), ...routeFaults(comparison, played)];
  if (faults.length > 0) return missOf(faults, turn);
  if (borrowed) return { result: "inconclusive", reason: unansweredReason(borrowed), turn };
  if (verdict.outcome === "inconclusive") return { result: "inconclusive", reason: verdict.reasoning, turn };
  const heldBack = heldBackIn(comparison, turn);
  return { result: "pass", checked: verdict.checked, reason: verdict.reasoning, turn, ...(heldBack && { heldBack }) };
}

/** The judge knows only the live prompts, so it cannot tell when a try reads out a patch's own words. */
export function unlessRecited({ workflow }: Agent, made: Try): Try {
  const [recital] = turnsIn(made).flatMap((turn) => recitalFaults(turn, workflow));
  if (!recital || made.result === "miss") return made;
  return { ...made, result: "miss", misses: ["wrong"], reason: recital.reasoning };
}

export function assessRoute({ workflow }: Agent, { target }: WorkflowEdge, turn: Turn): Try {
  const name = theNode(workflow, target);
  return pathOf(turn).slice(1).includes(target)
    ? { result: "pass", checked: false, reason: `It goes on to ${name}.`, turn }
    : missOf([{ miss: "rerouted", reason: `It does not go on to ${name}.` }], turn);
}

/**
 * Many agents keep their facts in their prompts alone. Such a reply is read, and cannot be confirmed, so it is held to
 * what the live version says. Which value goes with which thing shows only in their order.
 */
function isOnlyUncovered({ kind, recorded, verdict }: Case, { reply }: Turn, { outcome, findings }: Verdict): boolean {
  if (kind !== "passing" || outcome !== "inconclusive") return false;
  const wasRead = findings.every(
    ({ level, foundBy, span, reasoning }) =>
      level !== "doubt" ||
      reasoning === UNCOVERED ||
      (foundBy === "values" && (span || (reply === recorded.reply && reasoning === verdict.reasoning))),
  );
  const before = findValues(recorded.reply);
  const positions = findValues(reply).map((value) => before.findIndex((other) => sameValue(value, other)));
  const order = [...new Set(positions)].filter((position) => position >= 0);
  return wasRead && order.every((position, index) => position >= (order[index - 1] ?? 0));
}

function takenOnTrust({ verdict: before }: Case, { reply }: Turn, now: Verdict): Verdict {
  const repeated = before.confirmed.filter((value) => mentionsOf(value, reply).length > 0);
  const reasoning = "No source confirms all of it, so it is compared with the reply in the recorded call.";
  return { ...now, outcome: "pass", checked: false, confirmed: [...now.confirmed, ...repeated], reasoning };
}
