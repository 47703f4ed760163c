import { STRUCK, withoutStruck } from "@/lib/engine/knowledge/struck";
import type { Reason } from "@/lib/engine/knowledge/table";
import { findValues } from "@/lib/engine/values/find-values";
import type { FoundValue } from "@/lib/engine/values/value";
import { guessesFor, mayNameAKindOfPrice } from "./price-labels";

export type Aside = { text: string; why: Reason };

type Span = { start: number; end: number; why: Reason };

const CHANGED = /\b(?:down|up|reduced|cut|dropped|lowered|raised|increased|changed) from $|\binstead of $/i;
const ONCE = /\b(?:was|were|used to (?:be|cost)|previously|formerly|originally|normally|usually|regularly):? $/i;
const THEN_NOW =
  /^[\s,;.()/–—-]*(?:(?:but|and|it['’]s|it|they|is|are)\s+){0,3}(?:now|currently):? (?:is |are |costs? )?(?:only |just )?$/i;
/** In brackets after a lower price. */
const USUAL = /^ ?\((?:reg|regular(?:ly)?|normally|usually|list|retail|rrp|msrp)(?: price)?[.:]? $/i;
const ARROW = /^\s*(?:→|⇒|[-=]>)\s*$/;
const LABEL = /(?:^|[,;:(|/–—.] ?| - )([^,;:(|/–—]{0,40}?)[\s:.=]*$/;
/** What goes with a price: its unit, or a bracket that says what it is. */
const OWN_TRAIL = /^(?: ?\/ ?\p{L}+\b| (?:per|an?) \p{L}+| each)?/u;
const HINT = /→|⇒|[-=]>|\b(?:from|instead|used to|normally|usually|reg(?:ular(?:ly)?)?|list|retail|rrp|msrp)\b/i;

function spansIn(text: string, prices: FoundValue[], isBesideAPrice: boolean): Span[] {
  const leads = prices.map(({ start }, at) => text.slice(Math.max(prices[at - 1]?.end ?? 0, start - 80), start));
  const labels = leads.map((lead) => LABEL.exec(lead)?.[1]?.trim() ?? "");
  const named = prices.map(
    ({ end }, at) => labels[at] || /^ ?\(([\p{L} ]{1,20})\)/u.exec(text.slice(end, end + 24))?.[1] || "",
  );
  const guesses = guessesFor([...named.map((label) => label || "price"), ...(isBesideAPrice ? ["rate"] : [])], false);
  return prices.flatMap((price, at): Span[] => {
    const [lead = "", label = "", next] = [leads[at], labels[at], prices[at + 1]];
    const end = price.end + (OWN_TRAIL.exec(text.slice(price.end, price.end + 30))?.[0].length ?? 0);
    const gap = next ? text.slice(end, next.start) : "";
    const changed = CHANGED.exec(lead);
    if (changed && price.upper)
      return [{ start: price.start - 5, end: price.start + price.text.search(/ to |$/), why: "old" }];
    if (changed && prices.length > 1) {
      const isTo = /^ to $/.test(gap);
      return [{ start: price.start - (isTo ? 5 : changed[0].length), end, why: "old" }];
    }
    if (next && (THEN_NOW.test(gap) || ARROW.test(gap))) {
      const once = ONCE.exec(lead)?.[0] ?? (guesses[at]?.guess ? lead.slice(lead.lastIndexOf(label)) : "");
      return [{ start: price.start - once.length, end: next.start, why: "old" }];
    }
    const isDearer = (price.readings[0] ?? 0) > (prices[at - 1]?.readings[0] ?? Infinity);
    const isUsual = isDearer && USUAL.test(lead);
    const guess = isUsual ? "old" : guesses[at]?.guess;
    // A label that also names the thing is needed for the price that stays.
    if (!guess || !named[at] || (guess === "undercut" && !label)) return [];
    const start =
      label && (isUsual || !guesses[at]?.thing) ? price.start - lead.length + lead.lastIndexOf(label) : price.start;
    return [{ start, end: label ? end : text.indexOf(")", end) + 1, why: guess === "internal" ? guess : "old" }];
  });
}

/**
 * The text without the prices that it marks as old or as the business's own: "was $199 now $169" is "$169".
 * `isBesideAPrice`: another cell of its row holds the price to pay.
 */
export function withoutAsides(written: string, isBesideAPrice = false): { text: string; asides: Aside[] } {
  const mayHoldOne = /\d/.test(written) && (HINT.test(written) || mayNameAKindOfPrice(written));
  if (!mayHoldOne && written.search(STRUCK) < 0) return { text: written, asides: [] };
  const asides: Aside[] = (written.match(STRUCK) ?? []).map((text) => ({ text, why: "old" }));
  const text = withoutStruck(written);
  const values = findValues(text);
  const kind = values.some((value) => value.kind === "amount") ? "amount" : "number";
  let [kept, from] = ["", 0];
  for (const { start, end, why } of spansIn(
    text,
    values.filter((value) => value.kind === kind),
    isBesideAPrice,
  )) {
    asides.push({ text: text.slice(start, end).replace(/[\s,;(]*(?:\bnow\b.*)?$/i, ""), why });
    kept += text.slice(from, Math.max(from, start));
    from = end;
  }
  if (asides.length === 0) return { text: written, asides };
  const rest = (kept + text.slice(from))
    .replace(/\( ?[,;]? ?\)/g, "")
    .replace(/ {2,}/g, " ")
    .replace(/ ?[,;] ?(?=[,;.)]|$)| (?=[,;.](?!\d))/g, "")
    .replace(/^[\s,;/|]+(?:now:? )?|^now:? |[\s/|]+$/gi, "");
  return { text: rest, asides };
}
