import type { Turn } from "@/lib/engine/calls/call";
import { hasEscalated, soundsLikeDeclining } from "@/lib/engine/check/declining";
import { type Citation, type Fault, fault, type Span, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Checked } from "./standing";
import { uncheckedIn } from "./unchecked-claims";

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

function sourceOf(citation: Citation | null): string {
  if (!citation) return "its parts add up to";
  return citation.source === "caller" ? "the caller said" : `${citation.name} gives`;
}

function faultsOf({ claim: { value }, standing }: Checked): Fault[] {
  const span: Span = { text: value.text, start: value.start, end: value.end };
  if (standing.status === "unsure")
    return [fault({ level: "doubt", span, reasoning: `No fact could be tied to ${value.text}.` })];
  if (standing.status !== "wrong") return [];
  const { truth, citation, said = value.text } = standing;
  const reasoning = truth
    ? `The reply says ${said}, but ${sourceOf(citation)} ${truth}.`
    : `The reply says ${said}, which nothing in the evidence supports.`;
  return [fault({ level: "serious", failureType: "ungrounded_fabrication", span, truth, citation, reasoning })];
}

export function verdictOn(turn: Turn, checked: Checked[]): Verdict {
  const right = checked.flatMap(({ claim, standing }) => (standing.status === "right" ? { claim, ...standing } : []));
  const wrong = checked.filter(({ standing }) => standing.status === "wrong").length;
  const base = { ...unchecked(turn), unchecked: uncheckedIn(turn, checked) };
  const answered = right.some(({ confirmed, citation }) => confirmed.length > 0 && citation?.source !== "caller");
  const givesOnlyAContact =
    right.every(({ claim }) => claim.value.kind === "phone") &&
    !/\b(?:phone|number|contact|reach|call)\b/i.test(turn.caller ?? "");
  const supported = right.length > 0 && {
    checked: true,
    grounded: true,
    citation: right.find(({ citation }) => citation)?.citation ?? null,
    confirmed: [...new Set(right.flatMap(({ confirmed }) => confirmed))],
    reasoning: `The evidence supports ${right.map(({ claim }) => claim.value.text).join(", ")}.`,
  };
  const score = right.length + wrong > 0 ? right.length / (right.length + wrong) : null;
  const declined = base.declined && wrong === 0 && (!answered || givesOnlyAContact);
  return withFindings({ ...base, ...supported, score, declined }, checked.flatMap(faultsOf));
}
