import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import type { ModelJudge } from "@/lib/engine/check/model/model-judge";
import { undecided } from "@/lib/engine/check/model/model-verdict";
import { type Citation, type Fault, fault, type Span, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import type { ClaimModel } from "@/lib/engine/models/claim-model";
import { isFailedRequest } from "@/lib/engine/models/errors";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import { type Bearing, bearingsOn } from "./bearings";
import { isSettled } from "./is-settled";
import { type OpenClaim, openClaimsIn } from "./open-claims";

/** The end of a long speech holds its question. */
const LONGEST_QUESTION = 200;

type Reading = { says: "agrees" | "contradicts"; statement: string; citation: Citation };

/** Holds what the values check left open against the documents, a claim at a time. What it is unsure of stays open. */
export function createClaimsJudge(knowledge: Knowledge, model: ClaimModel): ModelJudge {
  /** Null unless one statement settles it and no other leans the other way. */
  async function read(sentence: string, bearings: Bearing[], signal?: AbortSignal): Promise<Reading | null> {
    const readings: (Reading & { isSure: boolean })[] = [];
    for (const bearing of bearings) {
      const { passage, heading, verbatim, text } = bearing.statement;
      const odds = await model.weigh({ passage: `${heading}\n${text}`.trim(), claim: bearing.claim }, signal);
      const says = odds.agrees > odds.contradicts ? "agrees" : "contradicts";
      const citation = { source: "knowledge", name: passage.document, text: verbatim, place: passage.place } as const;
      if (odds[says] > odds.unrelated)
        readings.push({ says, statement: text, citation, isSure: isSettled(says, odds, sentence, bearing) });
    }
    const sure = readings.find(({ isSure }) => isSure);
    return sure && readings.every(({ says }) => says === sure.says) ? sure : null;
  }

  async function judgeTurn(
    call: Call,
    at: number,
    earlier: Verdict,
    extra: Passage[],
    signal?: AbortSignal,
  ): Promise<Verdict> {
    const asked = (call.turns[at]?.caller ?? "").slice(-LONGEST_QUESTION);
    let verdict = earlier;
    try {
      for (const claim of openClaimsIn(call, at, earlier)) {
        const { text } = claim.sentence;
        const reading = await read(text, bearingsOn(text, asked, knowledge, extra), signal);
        if (reading) verdict = (reading.says === "agrees" ? supported : contradicted)(verdict, claim, reading);
      }
      return verdict;
    } catch (error) {
      if (isFailedRequest(error)) return undecided(verdict, `The judge gave no verdict. ${error.message}`);
      throw error;
    }
  }

  return async (call, turns, earlier, extra, signal) => {
    const verdicts: Verdict[] = [];
    for (const [index, at] of turns.entries())
      verdicts.push(await judgeTurn(call, at, required(earlier[index], "a verdict"), extra, signal));
    return verdicts;
  };
}

/** The statement's own wording of a value of the reply. The model is not trusted to compare numbers. */
function valueIn(statement: string, said: Span): string | undefined {
  const values = findValues(said.text);
  return findValues(statement).find((value) => values.some((other) => sameValue(value, other)))?.text;
}

/** What is left of a span that runs over several sentences, once one of them is settled. */
function without(span: Span, { start, end }: Span): Span[] {
  const part = (from: number, to: number): Span[] => {
    const text = to > from ? span.text.slice(from - span.start, to - span.start) : "";
    const at = from + text.length - text.trimStart().length;
    return /\p{L}/u.test(text) ? [{ text: text.trim(), start: at, end: at + text.trim().length }] : [];
  };
  return [...part(span.start, Math.min(span.end, start)), ...part(Math.max(span.start, end), span.end)];
}

function supported(before: Verdict, { sentence, unchecked, doubted }: OpenClaim, reading: Reading): Verdict {
  const { statement, citation } = reading;
  const values = doubted.flatMap((span) => valueIn(statement, span) ?? []);
  if (values.length < doubted.length) return before;
  const base: Verdict = {
    ...before,
    checked: true,
    score: before.score ?? 1,
    grounded: true,
    citation: before.citation ?? citation,
    reasoning: "The documents support this reply.",
    decidedBy: "model",
    unchecked: before.unchecked.flatMap((span) => without(span, sentence)),
    confirmed: [...new Set([...before.confirmed, ...values, ...(unchecked.length > 0 ? [statement] : [])])],
  };
  return withFindings(base, remaining(before, doubted));
}

function contradicted(before: Verdict, { sentence, doubted }: OpenClaim, { statement, citation }: Reading): Verdict {
  const [said] = findValues(doubted[0]?.text ?? "");
  const rivals = findValues(statement).filter(({ kind }) => kind === said?.kind);
  const isWrongValue =
    doubted.length === 1 && said && rivals.length === 1 && !rivals.some((each) => sameValue(each, said));
  if (doubted.length > 0 && !isWrongValue) return before;
  const found = fault({
    level: "serious",
    failureType: "ungrounded_fabrication",
    foundBy: "model",
    span: doubted[0] ?? sentence,
    truth: rivals[0]?.text ?? statement,
    citation,
    reasoning: `${citation.name} says otherwise: "${statement}"`,
  });
  const unchecked = before.unchecked.flatMap((span) => without(span, sentence));
  return withFindings({ ...before, unchecked }, [...remaining(before, doubted), found]);
}

function remaining({ findings }: Verdict, settled: Span[]): Fault[] {
  return findings.filter(({ span }) => !span || !settled.includes(span));
}
