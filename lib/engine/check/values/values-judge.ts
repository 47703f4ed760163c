import { required } from "@/lib/base/invariant";
import type { Call, Turn } from "@/lib/engine/calls/call";
import { unconfirmedAction } from "@/lib/engine/check/unconfirmed-action";
import type { Span, Verdict } from "@/lib/engine/check/verdict";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { withAgreedPrice } from "./agreement";
import { checkClaims } from "./check-claims";
import { claimsOf } from "./claims";
import { conversationsOf } from "./conversation";
import { evidenceFrom } from "./evidence";
import { isReadable } from "./language";
import { spanOf, unchecked, verdictOn } from "./turn-verdict";

export type ValuesVerdict = {
  turn: number;
  verdict: Verdict;
  /** The values that were found right. Empty when any other is in doubt. */
  settled: Span[];
};

/** `found` is verified text from another source, which counts where the knowledge is silent. */
export type ValuesJudge = (call: Call, turns: number[], found?: Passage[]) => ValuesVerdict[];

/** No spoken reply holds more. */
const MAX_VALUES = 100;
const MAX_QUOTED = 300;

function undecided(turn: Turn, reasoning: string): Omit<ValuesVerdict, "turn"> {
  return { verdict: { ...unchecked(turn), outcome: "inconclusive", reasoning }, settled: [] };
}

/** Checks the values in a call's turns, and actions that a tool refused, with no model. */
export function createValuesJudge(knowledge: Knowledge, isUndocumented: boolean): ValuesJudge {
  const evidenceAt = evidenceFrom(knowledge);
  const judgeTurns: ValuesJudge = (call, turns, found = []) => {
    const conversationAt = conversationsOf(call);
    const judge = (at: number): Omit<ValuesVerdict, "turn"> => {
      const turn = required(call.turns[at], "the turn to judge");
      if (!isReadable(turn.reply, turn.caller ?? ""))
        return undecided(turn, "Values are only read in English, and the reply is in another language.");
      const conversation = conversationAt(at);
      if (conversation.agent(0).values.length > MAX_VALUES)
        return undecided(turn, `The reply holds more than ${MAX_VALUES} values.`);
      const claims = claimsOf(conversation.agent(0), turn.caller ?? "");
      const agreed = claims.length === 0 && withAgreedPrice(call, at);
      const implied = agreed && judgeTurns(agreed.call, [at], found)[0]?.verdict;
      if (agreed && implied && implied.outcome === "fail" && implied.truth !== null) {
        const reasoning = `The reply agrees with the caller's price, and the true one is ${implied.truth}.`;
        return { verdict: { ...implied, wrongSpan: agreed.span, reasoning }, settled: [] };
      }
      const checked = claims.length > 0 ? checkClaims(claims, conversation, evidenceAt(call, at, found)) : [];
      const verdict = verdictOn(turn, checked, isUndocumented);
      const action = unconfirmedAction(call, at);
      if (action) {
        const { span, refusal } = action;
        const citation = {
          source: "tool" as const,
          name: refusal.name,
          text: refusal.result.slice(0, MAX_QUOTED),
          place: null,
        };
        const reasoning = `The reply says “${span.text}”, but ${refusal.name} had failed.`;
        const failure = {
          outcome: "fail",
          checked: true,
          score: 0,
          grounded: false,
          failureType: "unconfirmed_action",
        } as const;
        return {
          verdict: { ...verdict, ...failure, wrongSpan: span, truth: null, citation, declined: false, reasoning },
          settled: [],
        };
      }

      const inDoubt = checked.some(({ finding }) => finding.status !== "right" && finding.status !== "no_claim");
      return {
        verdict,
        settled: inDoubt ? [] : checked.filter(({ finding }) => finding.status === "right").map(spanOf),
      };
    };
    return turns.map((turn) => ({ turn, ...judge(turn) }));
  };
  return judgeTurns;
}
