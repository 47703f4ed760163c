import { first } from "@/lib/engine/check/values/compare";
import { type Case, contradictedBy, type Opinion, UNLISTED, UNSURE } from "@/lib/engine/check/values/standing";
import { supportIn } from "@/lib/engine/check/values/support";
import { contentWords } from "@/lib/engine/knowledge/words";
import type { Entry } from "./entry";
import { narrow } from "./narrow";

const NAMED_CHARGE = /\b(\p{L}{3,}) (fee|voucher|deposit|surcharge|penalty)\b/iu;
/** A longer list is a price list, and its rows have names of their own. */
const MAX_ENTRIES = 400;

/**
 * A policy gives one fee at several rates, and which applies takes understanding. An amount under that fee's name is
 * borne out when it is the one that the call describes, and wrong when it is none of them.
 */
export function checkNamedCharge(check: Case): Opinion<Entry> | null {
  const { claim, evidence } = check;
  const after = NAMED_CHARGE.exec(claim.trail.split(" ").slice(0, 4).join(" "));
  const name = contentWords((after ?? NAMED_CHARGE.exec(claim.lead))?.[0] ?? "");
  const all = evidence.lists()[0]?.shelves.get("amount")?.entries ?? [];
  if (name.length < 2 || claim.bound || all.length > MAX_ENTRIES) return null;
  const tied = all.filter(({ fact }) => {
    const words = contentWords(`${fact.section.at(-1) ?? ""} ${fact.subject} ${fact.citation.text}`);
    return name.every((word) => words.includes(word));
  });
  const [rate] = tied;
  if (!rate) return null;
  // It may be the fee for each of several, which the call need not have counted aloud.
  const isAMultiple = tied.some(({ value }) => first(claim.value) % first(value) === 0);
  const wrong = tied.every(({ value }) => value.text === rate.value.text) ? contradictedBy(rate) : UNLISTED;
  const support = supportIn(check, narrow(tied, check.mentions)) ?? supportIn(check, tied);
  return { standing: support ?? (isAMultiple ? UNSURE : wrong), tied, isNamed: true };
}
