import type { Call, Turn } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Knowledge } from "@/lib/knowledge/knowledge";
import { hasEscalated, soundsLikeDeclining } from "../declining";
import { unconfirmedAction } from "../unconfirmed-action";
import type { Citation, Span, Verdict } from "../verdict";
import { type Checked, checkClaims } from "./check-claims";
import { claimsOf } from "./claims";
import { conversationsOf } from "./conversation";
import { evidenceFrom } from "./evidence";
import { isReadable } from "./language";

export type ValuesVerdict = {
  turn: number;
  verdict: Verdict;
  /** The values that were found right. Empty when any other is in doubt. */
  settled: Span[];
};

/** No spoken reply holds more. */
const MAX_VALUES = 100;
const MAX_QUOTED = 300;

function unchecked(turn: Turn): Verdict {
  return {
    outcome: "pass",
    checked: false,
    score: null,
    grounded: null,
    failureType: null,
    wrongSpan: null,
    truth: null,
    citation: null,
    confirmed: [],
    declined: soundsLikeDeclining(turn),
    reasoning: "The reply states no value to check.",
    escalation: { escalated: hasEscalated(turn), warranted: null },
    decidedBy: "values",
  };
}

const spanOf = ({ claim: { value } }: Checked): Span => ({ text: value.text, start: value.start, end: value.end });
const listed = (checked: Checked[]): string => checked.map(({ claim }) => claim.value.text).join(", ");

function sourceOf(citation: Citation | null): string {
  if (!citation) return "its parts add up to";
  return citation.source === "caller" ? "the caller said" : `${citation.name} gives`;
}

function verdictOn(turn: Turn, checked: Checked[]): Verdict {
  const having = (status: string): Checked[] => checked.filter(({ finding }) => finding.status === status);
  const [right, wrong, unsure, unsupported] = [
    having("right"),
    having("wrong"),
    having("unsure"),
    having("unsupported"),
  ];
  const base = unchecked(turn);
  const supports = right.flatMap(({ finding }) => (finding.status === "right" ? finding : []));
  const confirmed = [...new Set(supports.flatMap((finding) => finding.confirmed))];
  const answered = supports.some(({ confirmed, citation }) => confirmed.length > 0 && citation?.source !== "caller");
  const givesOnlyAContact = right.every(({ claim }) => claim.value.kind === "phone");
  const declined =
    base.declined &&
    wrong.length === 0 &&
    (!answered || (givesOnlyAContact && !/\b(?:phone|number|contact|reach|call)\b/i.test(turn.caller ?? "")));
  const score = right.length + wrong.length > 0 ? right.length / (right.length + wrong.length) : null;
  const found = { ...base, checked: true, confirmed, declined, score };

  // The error with a known answer is the one that a repair can be held to.
  const worst = wrong.find(({ finding }) => finding.status === "wrong" && finding.truth !== null) ?? wrong[0];
  if (worst?.finding.status === "wrong") {
    const { truth, citation } = worst.finding;
    const said = worst.claim.value.text;
    const reasoning = truth
      ? `The reply says ${said}, but ${sourceOf(citation)} ${truth}.`
      : `The reply says ${said}, which nothing in the evidence supports.`;
    return {
      ...found,
      outcome: "fail",
      grounded: false,
      failureType: "ungrounded_fabrication",
      wrongSpan: spanOf(worst),
      truth,
      citation,
      reasoning,
    };
  }
  if (unsure.length > 0 || (unsupported.length > 0 && right.length === 0)) {
    return {
      ...found,
      outcome: "inconclusive",
      reasoning: `No fact could be tied to ${listed([...unsure, ...unsupported])}.`,
    };
  }
  if (right.length === 0) return base;
  const aside = unsupported.length > 0 ? ` It says nothing of ${listed(unsupported)}.` : "";
  const citation = supports.find((finding) => finding.citation)?.citation ?? null;
  return { ...found, grounded: true, citation, reasoning: `The evidence supports ${listed(right)}.${aside}` };
}

function undecided(turn: Turn, reasoning: string): Omit<ValuesVerdict, "turn"> {
  return { verdict: { ...unchecked(turn), outcome: "inconclusive", reasoning }, settled: [] };
}

/** Checks the values in a call's turns, and actions that a tool refused, with no model. */
export function createValuesJudge(knowledge: Knowledge): (call: Call, turns: number[]) => ValuesVerdict[] {
  const evidenceAt = evidenceFrom(knowledge);
  return (call, turns) => {
    const conversationAt = conversationsOf(call);
    const judge = (at: number): Omit<ValuesVerdict, "turn"> => {
      const turn = required(call.turns[at], "the turn to judge");
      if (!isReadable(turn.reply, turn.caller ?? ""))
        return undecided(turn, "Values are only read in English, and the reply is in another language.");
      const conversation = conversationAt(at);
      if (conversation.agent(0).values.length > MAX_VALUES)
        return undecided(turn, `The reply holds more than ${MAX_VALUES} values.`);
      const claims = claimsOf(conversation.agent(0), turn.caller ?? "");
      const checked = claims.length > 0 ? checkClaims(claims, conversation, evidenceAt(call, at)) : [];
      const verdict = verdictOn(turn, checked);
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
}
