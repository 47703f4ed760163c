import type { Turn } from "@/lib/engine/calls/call";
import { hasEscalated, soundsLikeDeclining } from "@/lib/engine/check/declining";
import { type Citation, type Fault, fault, type Span, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import { mentionsOf } from "@/lib/engine/values/mentions";
import type { Claim } from "./claims";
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
    reasoning: "No fault was found, and the reply has no price, time or other figure to check.",
    escalation: { escalated: hasEscalated(turn), warranted: null },
    decidedBy: "values",
  };
}

function sourceOf(citation: Citation | null): string {
  if (!citation) return "its parts add up to";
  return citation.source === "caller" ? "the caller said" : `${citation.name} gives`;
}

/** Where the truth has the very value that was said, the wrong words are those around it. */
function wrongWords({ value, lead, trail, sentence }: Claim, truth: string | null, terms = ""): Span {
  if (!terms && mentionsOf(value.text, truth ?? "").length === 0)
    return { text: value.text, start: value.start, end: value.end };
  const [from, to] = [value.start - sentence.start, value.end - sentence.start];
  const isBefore = terms !== "" && sentence.text.slice(0, from).endsWith(terms);
  const after = terms && !isBefore ? sentence.text.indexOf(terms, to) : -1;
  const [start, end] = isBefore
    ? [from - terms.length, to]
    : after >= 0
      ? [from, after + terms.length]
      : [Math.max(from - lead.trimStart().length, 0), to + trail.replace(/[\s.!?]+$/, "").length];
  return { text: sentence.text.slice(start, end), start: sentence.start + start, end: sentence.start + end };
}

function faultsOf({ claim, standing }: Checked): Fault[] {
  const { value } = claim;
  const span: Span = { text: value.text, start: value.start, end: value.end };
  if (standing.status === "unsure" && standing.between) {
    const { choices, citation } = standing.between;
    const reasoning = `The reply says ${value.text}. ${citation.name} gives ${choices}, and Regraft cannot tell which applies in this call.`;
    return [fault({ level: "doubt", span, citation, reasoning })];
  }
  if (standing.status === "unsure")
    return [fault({ level: "doubt", span, reasoning: `No fact could be tied to ${value.text}.` })];
  if (standing.status !== "wrong") return [];
  const { truth, citation, terms, working } = standing;
  const words = wrongWords(claim, truth, terms);
  const said = standing.said ?? (words.text === value.text ? value.text : `“${words.text}”`);
  const known = working
    ? `the prices in ${citation?.name} come to ${truth} (${working})`
    : `${sourceOf(citation)} ${truth}`;
  const reasoning = truth
    ? `The reply says ${said}, but ${known}.`
    : `The reply says ${said}, which nothing in the evidence supports.`;
  return [fault({ level: "serious", failureType: "ungrounded_fabrication", span: words, truth, citation, reasoning })];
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
