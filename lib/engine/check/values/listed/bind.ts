import { required } from "@/lib/base/invariant";
import type { Claim } from "@/lib/engine/check/values/claims";
import { type Mention, QUESTION } from "@/lib/engine/check/values/mentions";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { inBand } from "./bands";
import { type Entry, type FactIndex, shelfName } from "./fact-index";
import { areLookalikes, isStray } from "./lookalikes";
import { coverage, namedBy, narrow, preferExact, preferExactColumn, preferPlain } from "./narrow";

/** The facts that a claim may be about. */
export type Binding = {
  /** Those that fit all that was said, likeliest first. */
  best: Entry[];
  /** Those that fit the claim's own clause, whatever was said elsewhere. */
  wide: Entry[];
  /** The mention that named the subject; Infinity when none did and these are all that it could be. */
  namedAt: number;
  /** The talk is of something else, which this evidence does not list under that name. */
  stray: boolean;
};

/** With no subject named, a longer list than this is not searched. */
const MAX_UNNAMED = 400;

function bindNamed(groups: Entry[][], mentions: Mention[], namedAt: number, index: FactIndex): Binding {
  const near = mentions.slice(0, Math.max(namedAt, QUESTION) + 1);
  const naming = required(mentions[namedAt], "the naming mention");
  const best = groups
    .flatMap((group) => {
      const described = preferExact(inBand(narrow(group, near), mentions), near);
      return preferPlain(preferExactColumn(narrow(described, mentions.slice(near.length)), mentions), near);
    })
    .map((entry) => ({ entry, share: coverage(entry, near) }))
    .sort((a, b) => b.share - a.share)
    .map(({ entry }) => entry);
  const wide = groups.flatMap((group) => narrow(group, mentions.slice(0, 1)));
  const stray = areLookalikes(best, mentions, near, naming, index);
  return { best, wide, namedAt, stray };
}

function bindUnnamed(entries: Entry[], mentions: Mention[], stray: boolean): Binding | null {
  if (entries.length > MAX_UNNAMED) return null;
  const best = inBand(narrow(entries, mentions), mentions);
  // "How big is the suite?" names a heading, under which the size has no name of its own.
  const isUnderAHeading = ({ fact }: Entry): boolean =>
    subjectWords(fact.section.at(-1) ?? "").some((word) => mentions.some(({ terms }) => terms.has(word)));
  const isPlaced = best.length < entries.length && best.every(isUnderAHeading);
  return { best, wide: narrow(entries, mentions.slice(0, 1)), namedAt: Infinity, stray: stray && !isPlaced };
}

/** Finds the nearest mention that names a subject, and lets the rest of the call choose among that subject's facts. */
export function bind(claim: Claim, mentions: Mention[], index: FactIndex): Binding | null {
  const isPrice = claim.value.kind === "amount";
  // A list may give its prices with no currency.
  const shelf = index.shelves.get(shelfName(claim.value)) ?? (isPrice ? index.shelves.get("number") : undefined);
  if (!shelf) return null;
  const priced = index.shelves.get("amount");
  for (const [at, mention] of mentions.entries()) {
    const groups = mention.terms.size > 0 ? namedBy(shelf.bySubject, mention) : [];
    if (groups.length > 0) return bindNamed(groups, mentions, at, index);
    if (at < QUESTION) continue;
    // A new subject ends the search: what came before it was about something else.
    const isNew = (said: Mention): boolean =>
      isStray(said, index) || (!!priced && namedBy(priced.bySubject, said).length > 0);
    const passed = at === QUESTION ? mentions.slice(0, at + 1) : [mention];
    if (passed.some(isNew)) return bindUnnamed(shelf.entries, mentions.slice(0, at + 1), true);
  }
  return bindUnnamed(shelf.entries, mentions, false);
}

/** With no subject named, the facts still bind when they are one thing, or one detail of several results. */
export function isOneThing({ best }: Binding): boolean {
  const [first] = best;
  if (!first || ["phone", "address", "time"].includes(first.fact.value.kind)) return true;
  const all = (part: "subject" | "qualifier"): boolean => best.every(({ fact }) => fact[part] === first.fact[part]);
  return all("subject") || (first.fact.qualifier !== null && all("qualifier"));
}
