import type { Citation, Span } from "@/lib/engine/check/verdict";
import type { Dossier } from "./dossier";

/** Shorter than this, a quote is in almost any text. */
const MIN_QUOTE = 3;
const MAX_WORDS = 120;

/** Where the text has the quote's words, all of them and in order. A model may change case, quote marks and spacing. */
export function findQuote(quote: string | null | undefined, text: string): Span | null {
  const wanted = quote?.trim() ?? "";
  const exact = wanted ? text.indexOf(wanted) : -1;
  if (exact >= 0) return { text: wanted, start: exact, end: exact + wanted.length };
  const words = wanted.replace(/\\n/g, " ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  if (words.length < 2 || words.length > MAX_WORDS) return null;
  const match = new RegExp(
    String.raw`(?<![\p{L}\p{N}])${words.join(String.raw`[^\p{L}\p{N}]{1,12}`)}(?![\p{L}\p{N}])`,
    "iu",
  ).exec(text);
  return match && { text: match[0], start: match.index, end: match.index + match[0].length };
}

/** A quote that was found. `whole` is the text that it stands in. */
export type Quoted = { citation: Citation; span: Span; whole: string };

export type SourceKind = Citation["source"];

/** Each source as a citation of its whole text. Nothing after the turn counts. */
function sourcesOf(dossier: Dossier, turn: number): Citation[] {
  const turns = dossier.turns.filter((earlier) => earlier.turn <= turn).reverse();
  const whole = (source: SourceKind, name: string, text: string): Citation => ({ source, name, text, place: null });
  return [
    ...[...dossier.rules, ...dossier.nodes.flatMap(({ rules = [] }) => rules)].map((rule) =>
      whole("rule", "rules", rule),
    ),
    ...dossier.passages.map(
      ({ document, text, place }): Citation => ({ source: "knowledge", name: document, text, place }),
    ),
    ...turns.flatMap(({ functions = [] }) =>
      functions.flatMap(({ name, result, arguments: input }) => [
        whole("tool", name, result),
        whole("agent", name, input),
      ]),
    ),
    ...[dossier.variables, dossier.clock ?? "", dossier.extracted ?? ""].map((text) =>
      whole("context", "variables", text),
    ),
    ...dossier.nodes.flatMap(({ name, prompt, routes }) => [
      whole("rule", `the prompt of ${name}`, prompt),
      ...routes.map(({ condition }) => whole("rule", `an edge of ${name}`, condition)),
    ]),
    ...dossier.tools.map(({ name, description, parameters }) =>
      whole("rule", `the tool ${name}`, [description, ...parameters].join("\n")),
    ),
    ...turns.map(({ caller }) => whole("caller", "caller", caller ?? "")),
    ...turns.map(({ agent }) => whole("agent", "agent", agent)),
  ];
}

/** The first source of these kinds that holds the model's quote. */
export function sourceOfQuote(
  quote: string | null | undefined,
  dossier: Dossier,
  turn: number,
  kinds: SourceKind[],
): Quoted | null {
  if ((quote?.trim().length ?? 0) < MIN_QUOTE) return null;
  const sources = sourcesOf(dossier, turn);
  for (const source of kinds.flatMap((kind) => sources.filter((each) => each.source === kind))) {
    const span = findQuote(quote, source.text);
    if (span) return { citation: { ...source, text: span.text }, span, whole: source.text };
  }
  return null;
}
