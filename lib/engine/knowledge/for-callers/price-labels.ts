import { groupedBy } from "@/lib/base/grouped-by";
import type { Section } from "@/lib/engine/knowledge/sections";

/** `undercut` is a list price beside the one that is charged, and counts wherever that one is blank. */
export type Guess = "internal" | "old" | "undercut";

const PRIVATE =
  /\b(?:(?:do not|don['’]t|never) (?:quote|share|disclose)|not for (?:customers|callers|clients)|internal (?:only|use)|(?:internal|staff|private|admin|manager) (?:notes?|comments?)|(?:staff|employees?) only)\b|(?:^|\()confidential(?:$|\))/i;
const INTERNAL = /\(internal\)/i;
const EARNINGS = /\b(?:margin|mark ?up|g[pm](?= ?%)|(?<!(?:non|for) )profit|cogs|cost of goods(?: sold)?)\b/g;
const OUR_COST =
  /\b(?:(?:our|my|shop|store|company|landed|dealer|wholesale|food|plate|ingredients?|recipe) (?:unit )?costs?|(?:internal|supplier|vendor) (?:costs?|prices?|rates?)|cost (?:price|to us)|(?:what )?we pay|costs us)\b/g;
const WHOLESALE = /\bwholesale\b/g;
const BOUGHT = /\b(?:costs?|buy(?:ing| in)?|purchase|^paid$|invoice|internal|supplier|dealer)\b/g;
/** Whatever it is the cost of, "Product cost" beside "Price" may be what the business pays. */
const OUTLAY = /\b(?:costs?|commission|wages?|payout|overheads?)\b/g;
const PAID_ON_TOP =
  /\b(?:deliver|ship|postage|freight|install|fitting|set ?up|call ?out|travel|extra|add|upgrade|renew|replace|refill|total|your|customer|client|patient|member|(?:dai|week|month|year)ly|annual|per\b)/;
const FOR_SALE = /\b(?:retail|sell(?:ing)?|customer|client|public|^patient|menu|we charge)\b/g;
const SOLD =
  /\b(?:prices?|menu(?= price)|^we(?= charge)|^patient(?= (?:price|fee|pays))|(?<=(?:customer|client|patient) )pays?|retail|sell(?:ing)?|sales?|charged?|rrp|msrp|list|customer|client|public)\b/g;
const OLD =
  /\b(?:old|was|were|previous(?:ly)?|prev|former(?:ly)?|originally|(?:last|prior) year(?: s)?|superseded|expired|compare at)\b|\b(?:original|prior|before)(?= (?:price|rate|fee))|(?<=^|(?:price|rate|fee) )before$/g;
const CURRENT = /\b(?:new|now|current|today(?: s)?|this year(?: s)?|updated|revised|after$)\b/g;
const CHARGED =
  /\b(?:sale|(?:our|your|special|offer|promo(?:tional)?|discount(?:ed)?|reduced|clearance) price|your cost|you pay|now)\b/g;
const LISTED = /\b(?:list|msrp|rrp|srp|reg(?:ular)?|normal|retail|(?:standard|full|usual) price)\b/g;
/** These say how a price was arrived at, and not what it is for. */
const BASIS =
  /\b(?:net|nett|gross|trade|base|final|alt(?:ernat\w+)?|other|(?:19|20)\d\d)\b|(?<=\b(?:price|rate|fee|cost) )[1-9a-c]$|^[a-c]$/g;
const ANY_PRICE = /\b(?:prices?|pricing|rates?)\b/g;
const UNITS =
  /\b(?:fees?|amount|value|each|ea|(?:per )?(?:unit|item)|usd|eur|gbp|[ei][nx]\w* (?:vat|tax|gst))\b|[$€£%]/g;
const NAMING = [EARNINGS, OUR_COST, WHOLESALE, OLD, CHARGED, LISTED, BASIS, CURRENT, BOUGHT, SOLD, ANY_PRICE];

/** `variant` is what is left of a label without the words for a kind of price, and `thing` also without its units. */
type Label = { at: number; words: string; variant: string; thing: string };

const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();
const says = ({ words }: Label, pattern: RegExp): boolean => words.search(pattern) >= 0;

function labelOf(written: string, at: number): Label {
  const words = squeezed(written.toLowerCase().replace(/[^\p{L}\d$€£%+<>]+/gu, " "));
  const letters = [...words];
  for (const pattern of NAMING) {
    for (const { 0: found, index } of words.matchAll(pattern)) letters.fill(" ", index, index + found.length);
  }
  const variant = squeezed(letters.join(""));
  return { at, words, variant, thing: squeezed(variant.replace(UNITS, " ")) };
}

/** Tells which of these names say that they are private. Beside "(external)", "(internal)" only says where work is done. */
export function privateAmong(names: string[]): (text: string) => boolean {
  const isAPlace = names.some((name) => /\(external\)/i.test(name));
  return (text) => PRIVATE.test(text) || (!isAPlace && INTERNAL.test(text));
}

/** Tells whether a section lies under a private heading. One that heads the whole document is only its title. */
export function privateSections(sections: Section[]): (section: Section) => boolean {
  const isPrivate = privateAmong(sections.flatMap(({ headings }) => headings));
  const marked = new Set(
    sections.flatMap(({ headings }) => headings).filter((each) => isPrivate(each) || /^internal$/i.test(each)),
  );
  const parts = [...marked].filter((heading) => !sections.every(({ headings }) => headings.includes(heading)));
  return ({ headings }) => parts.some((heading) => headings.includes(heading));
}

const HINT = new RegExp(
  [PRIVATE, INTERNAL, EARNINGS, OUR_COST, WHOLESALE, BOUGHT, OLD, CHARGED].map(({ source }) => source).join("|"),
  "i",
);

/** A quick test, which spares most text the reading of its labels. */
export const mayNameAKindOfPrice = (text: string): boolean => HINT.test(text);

const isOld = (label: Label): boolean =>
  says(label, OLD) && (label.thing === "" || /\b(?:prices?|rates?|fees?|costs?|was)\b/.test(label.words));
const isCharged = (label: Label): boolean => says(label, CHARGED) && !isOld(label);
const isBought = (label: Label): boolean =>
  (says(label, BOUGHT) || says(label, OUR_COST) || says(label, WHOLESALE) || says(label, EARNINGS)) &&
  !/\b(?:your|customer|client|retail)\b/.test(label.words);
const isOutlay = (label: Label): boolean => says(label, OUTLAY) && !says(label, PAID_ON_TOP);
const isThePrice = (label: Label): boolean =>
  label.thing === "" && says(label, SOLD) && !isBought(label) && !isOld(label);

function guessOf(label: Label, alike: Label[], hasOtherPrice: boolean, areHeadings: boolean): Guess | null {
  const others = alike.filter((other) => other !== label && !isOld(other));
  const isBare = label.thing === "";
  if (says(label, EARNINGS) && (isBare || others.length > 0)) return "internal";
  const isOurs = says(label, OUR_COST) ? isBare || areHeadings : isBare && says(label, WHOLESALE);
  if (isOurs && hasOtherPrice) return "internal";
  if (isBought(label) && others.some((other) => !isBought(other) && (says(other, SOLD) || says(label, OUR_COST))))
    return "internal";
  if (isOld(label)) return isBare || others.length > 0 ? "old" : null;
  return !isCharged(label) &&
    !isBought(label) &&
    others.some(isCharged) &&
    (says(label, LISTED) || /^price\b/.test(label.words))
    ? "undercut"
    : null;
}

/** What each of these labels of prices says of itself, beside the others. `areHeadings`: they head a table's columns. */
export function guessesFor(written: string[], areHeadings: boolean): { guess: Guess | null; thing: string }[] {
  const labels = written.map(labelOf);
  const alike = groupedBy(labels, ({ thing }) => thing);
  const hasOtherPrice = labels.some((label) => !isBought(label) || (label.thing !== "" && !says(label, OUR_COST)));
  const isPrivate = privateAmong(written);
  // Only a sheet that also holds the business's own figures needs to call its price the selling one.
  const keepsAccounts = areHeadings && labels.some((label) => isThePrice(label) && says(label, FOR_SALE));
  return labels.map((label) => ({
    thing: label.thing,
    guess:
      isPrivate(written[label.at] ?? "") || (keepsAccounts && isOutlay(label))
        ? "internal"
        : guessOf(label, alike.get(label.thing)?.slice(0, 20) ?? [], hasOtherPrice, areHeadings),
  }));
}

/** The positions of labels that do not say how their prices differ: "Price 1" and "Price 2", but not "Small" and "Large". */
export function rivalLabels(written: string[]): number[][] {
  const labels = written.map(labelOf);
  const price = labels.find(isThePrice);
  const groups = [...groupedBy(labels, (label) => (price && isOutlay(label) ? price : label).variant).values()];
  return groups.filter((group) => group.length > 1).map((group) => group.map(({ at }) => at));
}
