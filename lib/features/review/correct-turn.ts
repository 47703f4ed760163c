import { assertNever, required } from "@/lib/base/invariant";
import { withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import { type FunctionCall, functionCallsOf } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { FAULT_KINDS } from "@/lib/features/calls/fault-kinds";
import { canBeBlamed, withCorrections } from "@/lib/features/calls/with-corrections";
import { agentOfItsDay } from "@/lib/features/shared/stored-knowledge";
import type { Database } from "@/lib/store/database";
import { ruleTextsOf, setupOf } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { storedCalls } from "@/lib/store/queries/calls";
import {
  correctionsOf,
  failureOfTurn,
  judgedVerdicts,
  type StoredCorrection,
  saveCorrection,
} from "@/lib/store/queries/corrections";
import { saveFindings } from "@/lib/store/queries/save-findings";
import type { CorrectionInput } from "./decision-schemas";

const NO_FAULT = { truth: null, failureType: null, toolCall: null, rule: null };
const NO_ANSWER = { ...NO_FAULT, outcome: null, original: null, judge: null, judgeOutcome: null, agreed: false };

const DEEDS: Record<CorrectionInput["kind"], string> = {
  right: "Marked the answer as right",
  wrong: "Marked the answer as wrong",
  blame: "Changed the root cause",
  undo_answer: "Undid the correction",
  undo_blame: "Undid the change of root cause",
};

function sameTruth(ours: string | null, theirs: string | null): boolean {
  const values = findValues(theirs ?? "");
  return ours === theirs || findValues(ours ?? "").some((value) => values.some((other) => sameValue(value, other)));
}

function answered(original: Verdict, outcome: "pass" | "fail", truth: string | null): Partial<StoredCorrection> {
  const decided = original.checked && original.outcome !== "inconclusive";
  // A judge that named no true value is not contradicted by the person's.
  const agreed =
    decided && original.outcome === outcome && (original.truth === null || sameTruth(truth, original.truth));
  const judge = decided && { judge: original.decidedBy, judgeOutcome: original.outcome };
  return { ...NO_ANSWER, ...judge, outcome, truth, agreed, original: JSON.stringify(original) };
}

function changeOf(input: CorrectionInput, original: Verdict): Partial<StoredCorrection> {
  switch (input.kind) {
    case "right":
      return answered(original, "pass", null);
    case "wrong": {
      const { truth, failureType = null, toolCall = null, rule = null } = input;
      return { ...answered(original, "fail", truth ? withoutCards(truth) : null), failureType, toolCall, rule };
    }
    case "blame":
      return { node: input.node };
    case "undo_answer":
      return NO_ANSWER;
    case "undo_blame":
      return { node: null };
    default:
      return assertNever(input);
  }
}

/** The tool and the rule go into a failure's title, which outlives the call, so neither may be free text. */
function requireKnown(input: CorrectionInput & { kind: "wrong" }, calls: FunctionCall[], rules: string[]): void {
  const { truth, toolCall, rule, failureType } = input;
  if (truth && failureType && !FAULT_KINDS[failureType].asks.includes("truth"))
    throw new Refusal("This kind of wrong answer has no true value.");
  if (toolCall !== undefined && (!calls[toolCall] || calls[toolCall].transition))
    throw new Refusal("Choose a tool call of this turn.");
  if (rule !== undefined && !rules.includes(rule)) throw new Refusal("Choose one of the agent's rules.");
}

/** Stores or undoes a person's word on a turn, and answers with the failure that the turn now belongs to. */
export async function correctTurn(db: Database, input: CorrectionInput, by: string): Promise<string | null> {
  const { callId, turn } = input;
  const [stored] = await storedCalls(db, { id: callId });
  if (!stored) throw new Refusal("This call no longer exists.");
  const { agentId, call } = stored;
  const agent = await agentOfItsDay(db, stored);

  return db.$transaction(async (tx) => {
    const entry = { id: callId, agent, call, judged: await judgedVerdicts(tx, callId) };
    const original = withCorrections(entry, []).findings[turn]?.verdict;
    if (!original) throw new Refusal("This turn has not been checked yet.");
    if (input.kind === "wrong") {
      const calls = functionCallsOf(required(call.turns[turn], "the turn"));
      requireKnown(input, calls, ruleTextsOf(await setupOf(tx, agentId)));
    }
    if (input.kind === "blame") {
      if (!agent.workflow.nodes.some((node) => node.id === input.node && canBeBlamed(node)))
        throw new Refusal("Choose a node that has a prompt.");
      if (!(await failureOfTurn(tx, callId, turn))) throw new Refusal("Only a wrong answer has a root cause.");
    }
    const earlier = (await correctionsOf(tx, [callId])).find((correction) => correction.turn === turn);
    await saveCorrection(tx, { callId, turn, node: null, ...NO_ANSWER, ...earlier, ...changeOf(input, original), by });
    await saveFindings(tx, agentId, [withCorrections(entry, await correctionsOf(tx, [callId]))]);
    await audit(tx, {
      kind: "correction",
      agentId,
      by,
      summary: `${DEEDS[input.kind]} in turn ${turn + 1} of a call.`,
      path: `/agents/${agentId}/calls?call=${callId}`,
      evidence: { judged: original.outcome, judge: original.decidedBy },
    });
    return failureOfTurn(tx, callId, turn);
  });
}
