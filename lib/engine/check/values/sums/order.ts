import { LRUCache } from "lru-cache";
import type { Entry } from "@/lib/engine/check/values/listed/entry";
import { coverage, likeliest, namedBy } from "@/lib/engine/check/values/listed/narrow";
import { withVersions } from "@/lib/engine/check/values/listed/versions";
import { isAgentsEarlier, type Mention, OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { isVague, termsIn } from "@/lib/engine/check/values/terms";
import { findValues } from "@/lib/engine/values/find-values";
import { type Quantity, quantitiesIn } from "./quantity";

/** One thing that is bought: the prices that it may have, and how much of it. */
type Line = { prices: Entry[]; quantities: Quantity[] };

export type Order = {
  lines: Line[];
  /** Quantities that stand apart from any listed thing: "…, for three nights". */
  loose: Quantity[];
  /** It sets things side by side: "mulch and gravel". */
  isList: boolean;
  /** It also names something that is not listed. */
  hasUnlisted: boolean;
  /** What was ordered takes understanding, so a sum that differs may be right. */
  isInDoubt: boolean;
};

const BEFORE_A_PHRASE = /(?=[,;?!](?!\d)|(?<!(?:^|\n)\d\d?)\.(?!\d)|\n|\s(?:and|or|plus|with|&|\+)\s(?!a half))/i;
const ADDS_A_THING = /^\s(?:and|plus|&|\+)\s(?!what|how|that|so|it\b|I\b|we\b|you)/i;
const ADDS_TO_THE_REST = /\b(?:with|plus|including|adding|brings?|makes)\b/i;
const CONTINUES = /^\W*(?:and|plus)\b|\b(?:also|add|too|as well|everything|another|my total|grand total)\b/i;
const MAX_TEXT = 400;
export const MENTIONS_READ = QUESTION + 7;

/** Each amount of a reply reads the same phrases. */
const phrases = new LRUCache<string, Mention>({
  max: 5_000,
  memoMethod: (text) => {
    const terms = new Set(termsIn(text, findValues(text), 0, text.length, "amount"));
    return { text, terms, measures: [], topic: () => [] };
  },
});

/** The prices of each thing that a phrase names, from the highest source that has any. */
function thingsIn(phrase: Mention, { evidence, mentions }: Case): Entry[][] {
  for (const index of evidence.lists()) {
    const things = namedBy(index.shelves.get("amount")?.bySubject, phrase);
    if (things.length > 0)
      return things.map((thing) => withVersions(likeliest(thing, [phrase, ...mentions]), mentions, index));
  }
  return [];
}

const isSameThing = (a: Line, b: Line): boolean => a.prices.some((entry) => b.prices.includes(entry));

/** One line for each thing, with the quantities of the first of `all` that counts it. */
function distinct(lines: Line[], all = lines): Line[] {
  return lines
    .filter((line, at) => lines.findIndex((other) => isSameThing(line, other)) === at)
    .map((line) => ({
      ...line,
      quantities: all.find((other) => isSameThing(line, other) && other.quantities.length > 0)?.quantities ?? [],
    }));
}

/** Binds each quantity to the listed thing in its own phrase. */
export function orderIn(text: string, check: Case): Order {
  const parts = text.slice(-MAX_TEXT).split(BEFORE_A_PHRASE);
  const columns = check.evidence.lists()[0]?.descriptive;
  const all = parts.map((part, at) => {
    const [phrase, quantities] = [phrases.memo(part), quantitiesIn(part)];
    const things = thingsIn(phrase, check);
    const hasStrays = [...phrase.terms].some(
      (term) => /^\p{L}+$/u.test(term) && !isVague(term) && !things.flat().some(({ terms }) => terms.includes(term)),
    );
    const isPartlyNamed = things.flat().some((entry) => coverage(entry, check.mentions) < 1);
    // "The hybrid" may pick a column of what was asked about, and order no "Hybrid battery test".
    const isAColumn = isPartlyNamed && [...phrase.terms].every((term) => isVague(term) || columns?.has(term));
    return {
      isAColumn,
      lines: things.map((prices) => ({ prices, quantities: things.length === 1 ? quantities : [] })),
      loose: things.length === 1 ? [] : quantities,
      hasUnlisted:
        hasStrays && things.length === 0 && [part, parts[at + 1] ?? ""].some((words) => ADDS_A_THING.test(words)),
      isInDoubt: things.length > 1 || (isPartlyNamed && (hasStrays || quantities.length === 0)),
    };
  });
  const namesAThing = all.some(({ lines, isAColumn }) => lines.length > 0 && !isAColumn);
  const read = all.filter(({ isAColumn }) => !(isAColumn && namesAThing));
  const said = read.flatMap(({ lines }) => lines);
  const [lines, counted] = [distinct(said), said.filter(({ quantities }) => quantities.length > 0)];
  return {
    lines,
    loose: read.flatMap(({ loose }) => loose),
    isList: lines.length > 1 && read.filter((phrase) => phrase.lines.length > 0).length > 1,
    hasUnlisted: read.some(({ hasUnlisted }) => hasUnlisted),
    // "Two mulch, no, three mulch" may add to the order or correct it.
    isInDoubt: read.some(({ isInDoubt }) => isInDoubt) || distinct(counted).length < counted.length,
  };
}

/** What an amount may be the price of. Null when nothing that is listed was named. */
export function orderMeant(check: Case): Order | null {
  const { claim, mentions } = check;
  const said = mentions
    .slice(0, MENTIONS_READ)
    .map(({ text }, at) => orderIn(at === OWN_CLAUSE ? text.replace(claim.value.text, "") : text, check));
  const nearest = said.findIndex(({ lines }) => lines.length > 0);
  if (nearest < 0) return null;
  const linesOf = (parts: Order[]): Line[] =>
    distinct(
      parts.flatMap(({ lines }) => lines),
      said.flatMap(({ lines }) => lines),
    );
  const isSelfContained = nearest === OWN_CLAUSE && !ADDS_TO_THE_REST.test(claim.lead + claim.trail);
  const near = said.slice(0, isSelfContained ? 1 : Math.max(nearest, QUESTION) + 1);
  const goesOn = !isSelfContained && (nearest > QUESTION || CONTINUES.test(mentions[QUESTION]?.text ?? ""));
  const isGrown = goesOn && linesOf(said).length > linesOf(near).length;
  const parts = isGrown && claim.roles.includes("total") ? said : near;
  const loose = parts.find((part) => part.loose.length > 0)?.loose ?? [];
  // "Make that three" may replace the count that was given before it.
  const isRecounted =
    nearest > QUESTION &&
    said[QUESTION]?.loose === loose &&
    linesOf(parts).some(({ quantities }) => quantities.length > 0);
  // What the agent listed in an earlier turn is a choice, and no order.
  const isAChoice = parts.some(({ isList }, at) => isList && isAgentsEarlier(at));
  return {
    lines: linesOf(parts).map((line) => (isRecounted ? { ...line, quantities: [] } : line)),
    loose,
    isList: parts.some(({ isList }) => isList),
    hasUnlisted: parts.some(({ hasUnlisted }) => hasUnlisted),
    isInDoubt: isGrown || isRecounted || isAChoice || parts.some(({ isInDoubt }) => isInDoubt),
  };
}
