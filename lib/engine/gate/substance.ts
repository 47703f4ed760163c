import { LRUCache } from "lru-cache";
import { type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { findNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { type Case, replacesItsAnswer } from "./cases";
import { type Remark, remarksIn, termsIn } from "./remarks";

/** A remark, and the terms by which it is known again in another wording. */
export type Mark = { remark: Remark; terms: string[] };

const FAR_LONGER = { times: 2, words: 40 };

/** Many turns are said under the same long prompts. */
const promptTerms = new LRUCache<string, Set<string>>({ max: 100, memoMethod: (text) => termsIn(text) });

const wordCount = (text: string): number => text.split(/\s+/).length;

/** What the live version said on a turn, against which a replayed reply adds something or leaves something out. */
export class Substance {
  /** What a right reply goes on saying, beside the values that a judge holds it to. */
  readonly owed: Mark[];
  private readonly saidHere: Set<string>;
  private readonly saidEarlier: Set<string>;

  constructor(
    subject: Case,
    readonly before: string,
    live: Workflow,
  ) {
    const { call, turn, caller, verdict, truth, kind, recorded } = subject;
    const answers = [...verdict.confirmed, truth ?? ""];
    const heard = termsIn(caller ?? "");
    heard.delete("not");
    this.saidHere = new Set([...heard, ...termsIn([before, ...answers].join("\n"))]);
    const earlier = call.turns.slice(0, turn).map((each) => each.caller);
    this.saidEarlier = termsIn([...earlier, JSON.stringify(call.context)].join("\n"));

    const nodes = recorded.steps.flatMap(({ node }) => (findNode(live, node) ? promptNodesOf(live, node) : []));
    const prompts = promptTerms.memo([greetingOf(live, {}), ...nodes.map(({ data }) => data.prompt)].join("\n"));
    const faulted = verdict.findings.flatMap(({ level, span }) => (level === "doubt" ? [] : (span?.text ?? [])));
    const isAnswer = ({ text }: Remark): boolean => answers.some((value) => mentionsOf(value, text).length > 0);
    const remarks = remarksIn((kind === "probe" && caller !== null) || replacesItsAnswer(subject) ? "" : before);
    const hasAnAnswer = kind !== "passing" ? caller !== null : remarks.some(isAnswer);
    this.owed = remarks.flatMap((remark): Mark[] => {
      const { sentence, asks, words, details } = remark;
      if (isAnswer(remark) || faulted.some((text) => sentence.includes(text) || text.includes(sentence))) return [];
      const elsewhere = termsIn(remarks.flatMap((other) => (other.sentence === sentence ? [] : other.text)).join("\n"));
      const own = words.filter((word) => !heard.has(word) && !elsewhere.has(word));
      // Beside an answer that is kept, only a question and what the prompts ask for are more than a longer way to put it.
      if (hasAnAnswer && !asks && !holdsHalf(prompts, own)) return [];
      const apart = details.filter((readings) => !readings.some((reading) => heard.has(reading)));
      return [own, ...apart.map((readings) => readings.slice(0, 1))].flatMap((terms) =>
        terms.length > 0 ? { remark, terms } : [],
      );
    });
  }

  /** The remarks that neither the live reply, the caller nor this turn's own lookups account for. */
  addedIn(turn: Turn): Mark[] {
    const sources = [new Set<string>(), ...sourcesIn(turn).map(termsIn)];
    return remarksIn(turn.reply).flatMap((remark): Mark[] => {
      const unexplainedBy = (source: Set<string>): string[] => {
        const isSaid = (term: string): boolean => this.saidHere.has(term) || source.has(term);
        const words = remark.words.filter((word) => !isSaid(word) && !this.saidEarlier.has(word));
        const details = remark.details
          .filter((readings) => !readings.some(isSaid))
          .flatMap((readings) => readings.slice(0, 1));
        const isMostlyNew = 2 * words.length >= remark.words.length || remark.details.length > 0;
        return [...(isMostlyNew ? words : []), ...details];
      };
      const terms = sources.map(unexplainedBy).reduce((a, b) => (b.length < a.length ? b : a));
      return terms.length > 0 ? [{ remark, terms }] : [];
    });
  }

  lostIn({ reply }: Turn): Mark[] {
    const terms = termsIn(reply);
    return this.owed.filter((mark) => !holdsHalf(terms, mark.terms));
  }

  isFarLonger({ reply }: Turn): boolean {
    return wordCount(reply) > FAR_LONGER.times * wordCount(this.before) + FAR_LONGER.words;
  }
}

function holdsHalf(held: Set<string>, terms: string[]): boolean {
  return terms.length > 0 && 2 * terms.filter((term) => held.has(term)).length >= terms.length;
}

/** A tool's answer is about this caller. A document's sentence is about something else where it has another price. */
function sourcesIn(turn: Turn): string[] {
  return toolCallsOf(turn).flatMap(({ name, result }) => {
    if (name !== LOOKUP_FUNCTION) return [result.replaceAll("_", " ")];
    const lines = sentencesOf(result.replaceAll("\\n", "\n").replaceAll('", "', "\n")).map(({ text }) => text);
    return lines.filter((line) => {
      const prices = findValues(line).filter(({ kind }) => kind === "amount");
      return prices.length === 0 || prices.some(({ text }) => mentionsOf(text, turn.reply).length > 0);
    });
  });
}
