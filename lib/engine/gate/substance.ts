import { type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { findNode, promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { type Case, replacesItsAnswer } from "./cases";
import { type Remark, remarksIn, reversals, termsIn, termsToSay, warns } from "./remarks";

/** A remark, and the terms by which it is known again in another wording. */
export type Mark = { remark: Remark; terms: string[] };

/** One that `isDemanded` is a question, a warning, a notice or the answer itself. Any other is said by the way. */
type Owed = Mark & { isDemanded: boolean; spellsOutYesOrNo: boolean };

function yesOrNo(reply: string): "yes" | "no" | undefined {
  if (/^\W*(?:yes|yep|sure|absolutely|of course)\b/i.test(reply)) return "yes";
  return /^\W*no[,.!]/i.test(reply) ? "no" : undefined;
}

const FAR_LONGER = { times: 2, words: 40 };

const wordCount = (text: string): number => text.split(/\s+/).length;

/** What the live version said on a turn, against which a replayed reply adds something or leaves something out. */
export class Substance {
  /** What a right reply goes on saying, beside the values that a judge holds it to. */
  readonly owed: Owed[];
  private readonly saidHere: Set<string>;
  private readonly saidEarlier: ReadonlySet<string>;

  constructor(
    subject: Case,
    readonly before: string,
    live: Workflow,
  ) {
    const { call, turn, caller, verdict, truth, kind, recorded } = subject;
    const answers = [...verdict.confirmed, truth ?? ""];
    const heard = new Set(termsIn(caller ?? ""));
    heard.delete("not");
    this.saidHere = new Set([...heard, ...termsIn([before, ...answers].join("\n"))]);
    const earlier = call.turns.slice(0, turn).map((each) => each.caller);
    this.saidEarlier = termsIn([...earlier, JSON.stringify(call.context)].join("\n"));

    const nodes = recorded.steps.flatMap(({ node }) => (findNode(live, node) ? promptNodesOf(live, node) : []));
    const prompts = [greetingOf(live, {}), ...nodes.map(({ data }) => data.prompt)].join("\n\n");
    const faulted = verdict.findings.flatMap(({ level, span }) => (level === "doubt" ? [] : (span?.text ?? [])));
    const isAnswer = ({ text }: Remark): boolean => answers.some((value) => mentionsOf(value, text).length > 0);
    const remarks = remarksIn((kind === "probe" && caller !== null) || replacesItsAnswer(subject) ? "" : before);
    const hasAnAnswer = kind !== "passing" ? caller !== null : remarks.some(isAnswer);
    // "Yes, we take cards, and cash" has answered by its first point.
    const spelling = yesOrNo(before) && !hasAnAnswer ? remarks.find(({ words }) => words.length > 0) : undefined;
    const isThePoint = (remark: Remark): boolean =>
      spelling ? remark === spelling : !hasAnAnswer && remark.sentence === remarks[0]?.sentence;
    this.owed = remarks.flatMap((remark): Owed[] => {
      const { sentence, asks, words, details } = remark;
      if (isAnswer(remark) || faulted.some((text) => sentence.includes(text) || text.includes(sentence))) return [];
      const elsewhere = termsIn(remarks.flatMap((other) => (other.sentence === sentence ? [] : other.text)).join("\n"));
      const own = words.filter((word) => !heard.has(word) && !elsewhere.has(word));
      const isToBeSaid = holdsHalf(termsToSay(prompts), own);
      // A wrong answer's hedges go with it.
      const isAWarning = kind === "passing" && warns(remark);
      const isDemanded = asks || caller === null || isAWarning || isThePoint(remark) || isToBeSaid;
      // Beside a value that is kept, what the prompts do not hold is only a longer way to put it.
      if (hasAnAnswer && !isDemanded && !holdsHalf(termsIn(prompts), own)) return [];
      const spellsOutYesOrNo = remark === spelling && !asks && !isToBeSaid;
      const apart = details.filter((readings) => !readings.some((reading) => heard.has(reading)));
      return [own, ...apart.map((readings) => readings.slice(0, 1))].flatMap((terms) =>
        terms.length > 0 ? { remark, terms, isDemanded, spellsOutYesOrNo } : [],
      );
    });
  }

  /** The remarks that neither the live reply, the caller nor this turn's own lookups account for. */
  addedIn(turn: Turn): Mark[] {
    const sources = [new Set<string>(), ...sourcesIn(turn).map(termsIn)];
    return remarksIn(turn.reply).flatMap((remark): Mark[] => {
      const unexplainedBy = (source: ReadonlySet<string>): string[] => {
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

  lostIn({ reply }: Turn): Owed[] {
    const terms = termsIn(reply);
    // A yes or a no stands however it is spelt out, and so does what spells it out without the word.
    const isAnswered = ({ spellsOutYesOrNo, remark, terms: own }: Owed): boolean =>
      spellsOutYesOrNo &&
      own.every((term) => remark.words.includes(term)) &&
      (yesOrNo(reply) === yesOrNo(this.before) || holdsHalf(terms, remark.words));
    // "Is it gas?" has half of "Can you smell gas?", and asks something else.
    const isKept = ({ remark, terms: own }: Owed): boolean =>
      remark.asks ? 2 * own.filter((term) => terms.has(term)).length > own.length : holdsHalf(terms, own);
    return this.owed.filter((mark) => !isKept(mark) && !isAnswered(mark));
  }

  reversedIn({ reply }: Turn): Remark[] {
    return this.owed.length > 0 ? reversals(reply, this.before) : [];
  }

  isFarLonger({ reply }: Turn): boolean {
    return wordCount(reply) > FAR_LONGER.times * wordCount(this.before) + FAR_LONGER.words;
  }
}

function holdsHalf(held: ReadonlySet<string>, terms: string[]): boolean {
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
