import { supporting } from "@/lib/engine/check/values/compare";
import {
  type Case,
  confirmedBy,
  contradictedBy,
  type Standing,
  UNLISTED,
  UNSURE,
} from "@/lib/engine/check/values/standing";
import { contentWords } from "@/lib/engine/knowledge/words";

const NAMED_CHARGE = /\b(\p{L}{3,}) (fee|voucher|deposit|surcharge|penalty)\b/iu;
/** A longer list is a price list, and its rows have names of their own. */
const MAX_ENTRIES = 400;

/**
 * A policy gives one fee at several rates, and which applies takes understanding. An amount under that fee's name is
 * borne out when it is one of them, and wrong when it is none.
 */
export function checkNamedCharge(check: Case): Standing | null {
  const { claim, evidence } = check;
  const after = NAMED_CHARGE.exec(claim.trail.split(" ").slice(0, 4).join(" "));
  const name = contentWords((after ?? NAMED_CHARGE.exec(claim.lead))?.[0] ?? "");
  const all = evidence.lists()[0]?.shelves.get("amount")?.entries ?? [];
  if (name.length < 2 || claim.bound || all.length > MAX_ENTRIES) return null;
  const entries = all.filter(({ fact }) => {
    const words = contentWords(`${fact.section.at(-1) ?? ""} ${fact.subject} ${fact.citation.text}`);
    return name.every((word) => words.includes(word));
  });
  const [first] = entries;
  if (!first) return null;
  const support = supporting(claim, entries, "");
  const isOneRate = entries.every(({ fact }) => fact.value.text === first.fact.value.text);
  if (support.length > 0) return confirmedBy(support);
  // It may be the fee for each of several, which the call need not have counted aloud.
  const isAMultiple = entries.some(({ fact }) => (claim.value.readings[0] ?? 0) % (fact.value.readings[0] ?? 1) === 0);
  if (isAMultiple) return UNSURE;
  return isOneRate ? contradictedBy(first) : UNLISTED;
}
