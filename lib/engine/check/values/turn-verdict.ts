import type { Turn } from "@/lib/engine/calls/call";
import { hasEscalated, soundsLikeDeclining } from "@/lib/engine/check/declining";
import type { Citation, Span, Verdict } from "@/lib/engine/check/verdict";
import type { Checked } from "./check-claims";

export function unchecked(turn: Turn): Verdict {
  return {
    outcome: "pass",
    checked: false,
    unchecked: [],
    findings: [],
    subject: null,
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

export const spanOf = ({ claim: { value } }: Checked): Span => ({
  text: value.text,
  start: value.start,
  end: value.end,
});
const listed = (checked: Checked[]): string => checked.map(({ claim }) => claim.value.text).join(", ");

function sourceOf(citation: Citation | null): string {
  if (!citation) return "its parts add up to";
  return citation.source === "caller" ? "the caller said" : `${citation.name} gives`;
}

/** One wrong value fails the turn, and one in doubt leaves it undecided. With no documents, side remarks go unchecked. */
export function verdictOn(turn: Turn, checked: Checked[], isUndocumented: boolean): Verdict {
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
  if (unsure.length > 0 || (unsupported.length > 0 && right.length === 0 && !isUndocumented)) {
    return {
      ...found,
      outcome: "inconclusive",
      reasoning: `No fact could be tied to ${listed([...unsure, ...unsupported])}.`,
    };
  }
  if (right.length === 0) {
    return unsupported.length > 0
      ? { ...base, reasoning: `No document or tool speaks of ${listed(unsupported)}.` }
      : base;
  }
  const aside = unsupported.length > 0 ? ` It says nothing of ${listed(unsupported)}.` : "";
  const citation = supports.find((finding) => finding.citation)?.citation ?? null;
  return { ...found, grounded: true, citation, reasoning: `The evidence supports ${listed(right)}.${aside}` };
}
