import type { Citation, FailureType } from "@/lib/engine/check/verdict";
import type { Dossier } from "./dossier";

/** Shorter than this, a quote is in almost any text. */
const MIN_QUOTE = 3;

/** Each source as a citation of its whole text. Nothing after the turn counts. */
function sourcesFor(dossier: Dossier, turn: number, failure: FailureType | null): Citation[] {
  const turns = dossier.turns.filter((earlier) => earlier.turn <= turn);
  const whole = (source: Citation["source"], name: string, text: string): Citation => ({
    source,
    name,
    text,
    place: null,
  });
  const rules = dossier.rules.map((rule) => whole("rule", "rules", rule));
  if (failure === "broke_rule") return rules;
  const evidence = [
    ...dossier.passages.map(
      ({ document, text, place }): Citation => ({ source: "knowledge", name: document, text, place }),
    ),
    ...turns.flatMap(({ functions }) => functions.map(({ name, result }) => whole("tool", name, result))),
    whole("context", "variables", dossier.variables),
    ...turns.map(({ caller }) => whole("caller", "caller", caller ?? "")),
  ];
  if (failure === "ungrounded_fabrication" || failure === "missing_info") return evidence;
  const edges = failure === "wrong_transition" ? (turns.at(-1)?.edges ?? []) : [];
  evidence.push(...edges.map(({ from, condition }) => whole("rule", `an edge of ${from}`, condition)));
  // An agent's own words can show what it did, but never that it was right.
  return [...evidence, ...rules, ...(failure ? turns.map(({ agent }) => whole("agent", "agent", agent)) : [])];
}

/** The source that holds the model's quote word for word, with its whole text. */
export function sourceOfQuote(
  quote: string,
  dossier: Dossier,
  turn: number,
  failure: FailureType | null,
): Citation | null {
  if (quote.length < MIN_QUOTE) return null;
  return sourcesFor(dossier, turn, failure).find(({ text }) => text.includes(quote)) ?? null;
}
