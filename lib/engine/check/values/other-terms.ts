import { bundleOf } from "@/lib/engine/values/price-terms";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import type { Claim } from "./claims";
import { otherUnit } from "./other-unit";
import { periodsIn } from "./periods";
import { type Case, contradictedBy, type Known, type Standing, UNSURE } from "./standing";
import { quantitiesIn } from "./sums/quantity";

const FOR_ONE =
  /^ ?(?:each\b|apiece|a piece|per (?!pair|pack|set|box|bundle|two)|for (?:just )?(?:one|a single|each)\b)/i;
const ONE_IS = /\b(?:each|one|a single)(?: \p{L}+){0,2} (?:is|costs?) (?:just |only )?$/iu;
const FIXED = {
  before:
    /\b(?:flat(?: (?:rate|fee|price))?(?: of| is)?|fixed(?: (?:rate|fee|price))?(?: of| at| is)?|exactly|always|(?:never|not|n['’]t)(?: \w+)? (?:more than|over|above)) $/i,
  after: /^,? (?:flat|fixed|exactly|no matter|regardless|whatever|however long)\b/i,
};

const FOR_IT_ALL = /^ (?:in total|total|all in|altogether|for the (?:whole|entire))\b/i;

const TAX =
  /(?:\b(inc(?:l\w*)?|with|after)|\b(?:ex(?:cl?\w*)?|plus|before|without)|\+)\.? ?(?:of |the |sales )?(?:vat|tax(?:es)?|gst)\b/gi;

/** Whether the words say that tax is in a price or on top of it. Null when they say neither, or both. */
function taxIn(words: string): { text: string; isIncluded: boolean } | null {
  const [found, other] = words.matchAll(TAX);
  if (!found || other) return null;
  const isDenied = /(?:\bnot|n['’]t) $/i.test(words.slice(0, found.index));
  return { text: `${isDenied ? "not " : ""}${found[0]}`, isIncluded: Boolean(found[1]) !== isDenied };
}

/** "£400 including VAT" for a price that is listed without it, and the other way about. */
function otherTax({ value, sentence }: Claim, label: string): { said: string; listed: string } | null {
  const after = sentence.text.slice(value.end - sentence.start);
  // The words may begin the next price: "£400, or with VAT £480".
  const isLast = !/\d/.test(withDigits(after).digits);
  const [said, listed] = [isLast ? taxIn(after.split(" ", 5).join(" ")) : null, taxIn(label)];
  return said && listed && said.isIncluded !== listed.isIncluded ? { said: said.text, listed: listed.text } : null;
}

const isForOne = ({ lead, trail }: Claim): boolean => FOR_ONE.test(trail) || ONE_IS.test(lead);

/** The price of one thing, said to buy `count` of them. */
function forSeveral({ lead, trail }: Claim, count: number, fact: Known): Standing | null {
  const { digits } = withDigits(fact.citation.text);
  if (digits.match(/\d+/g)?.includes(`${count}`) || /\bpairs?\b/i.test(digits)) return null;
  // Lenses are sold by the pair without saying so, and "$90 for two" may count the guests of one room.
  const isCounted = bundleOf({ ownLead: lead, trail: "" }) !== undefined;
  if (/\b(?:each|ea|apiece)\b/i.test(digits) && (isCounted || /\bpair\b/i.test(trail))) return contradictedBy(fact);
  return isCounted ? UNSURE : null;
}

/** "$30 each" for "2 for $30", and the other way about. */
function otherBundle({ claim, conversation }: Case, fact: Known): Standing | null {
  const said = bundleOf({ ownLead: claim.lead, trail: claim.trail }) ?? (isForOne(claim) ? 1 : undefined);
  if (!fact.bundle) return said && said > 1 && !isForOne(claim) ? forSeveral(claim, said, fact) : null;
  if (said) return said === fact.bundle ? null : contradictedBy(fact);
  const words = `${conversation.caller(0).text} , ${claim.sentence.text.replace(claim.value.text, "")}`;
  const counts = quantitiesIn(words.replace(/\b(?:a pair|both)\b/gi, "for 2")).flatMap(({ value }) => value.readings);
  return counts.includes(fact.bundle) ? null : UNSURE;
}

/** What follows when a price is said with another unit or tax than its source's, for another count, or as all there is to pay. */
export function otherTerms(check: Case, fact: Known): Standing | null {
  const { claim } = check;
  const { value, citation } = fact;
  if (claim.value.kind !== "amount" || fact.unsettled) return null;
  const unit = otherUnit(claim, fact.label) ?? otherTax(claim, fact.label);
  if (unit) {
    const [truth, said] = [`${value.text} ${unit.listed}`, `${claim.value.text} ${unit.said}`];
    return { status: "wrong", truth, citation, said, terms: unit.said };
  }
  const fixed =
    FIXED.before.exec(claim.lead) ??
    FIXED.after.exec(claim.sentence.text.slice(claim.value.end - claim.sentence.start));
  if (fact.bound === "floor" && claim.bound !== "floor" && (claim.side === "most" || fixed))
    return {
      status: "wrong",
      truth: `from ${value.text}`,
      citation,
      said: `${claim.value.text} is the most to pay`,
      terms: fixed?.[0],
    };
  const hourly = periodsIn(fact.label).find(({ period }) => period === "hour");
  if (hourly && !/\b(?:hours?|hourly|hr|rate)\b/i.test(claim.sentence.text)) {
    if (fixed && /flat|fixed|however/i.test(fixed[0]))
      return {
        status: "wrong",
        truth: `${value.text} ${hourly.text}`,
        citation,
        said: `a flat ${claim.value.text}`,
        terms: fixed[0],
      };
    if (FOR_IT_ALL.test(claim.trail) && !/\bhour/i.test(check.conversation.caller(0).text)) return UNSURE;
  }
  return otherBundle(check, fact);
}
