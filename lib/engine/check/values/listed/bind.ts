import { preferring } from "@/lib/engine/check/values/best-fit";
import type { Claim } from "@/lib/engine/check/values/claims";
import { type Mention, QUESTION } from "@/lib/engine/check/values/mentions";
import { withoutPassedOver } from "@/lib/engine/check/values/passed-over";
import { isVague, only } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { inBand } from "./bands";
import type { Entry } from "./entry";
import { type FactIndex, shelfName } from "./fact-index";
import { areLookalikes, isAnotherModel, isStray } from "./lookalikes";
import { coverage, likeliest, MAX_LIKELY, namedBy, narrow } from "./narrow";
import { withVersions } from "./versions";

/** The facts that a claim may be about. */
export type Binding = {
  /** Those that fit all that was said, likeliest first. */
  best: Entry[];
  /** The mention that named the subject; Infinity when none did and these are all that it could be. */
  namedAt: number;
  /** They are what the talk is of: not look-alikes, and where none was named, not one row among many. */
  isSure: boolean;
};

/** With no subject named, a longer list than this is not searched. */
const MAX_UNNAMED = 400;

function bindNamed(groups: Entry[][], said: Mention[], naming: Mention, index: FactIndex): Binding {
  const namedAt = said.indexOf(naming);
  const mentions = stillMeant(withoutPassedOver(said), namedAt, index);
  const near = mentions.slice(0, Math.max(namedAt, QUESTION) + 1);
  const likely = groups.flatMap((group) => likeliest(group, mentions, near.length));
  const best = preferring(likely, (entry) => !isAnotherModel(entry, near));
  best.sort((a, b) => coverage(b, near) - coverage(a, near));
  const isSure = likely.length < MAX_LIKELY && !areLookalikes(best, near, naming, index);
  const meant = withVersions(best, mentions, index);
  // After "Is it for a child?" and "No", the child's ticket was named and may not be meant.
  const isPassedOver = (term: string): boolean =>
    naming.terms.has(term) && !mentions.some(({ terms }) => terms.has(term));
  return { best: meant, namedAt, isSure: isSure && !meant.every(({ subject }) => subject.some(isPassedOver)) };
}

/** `hasMovedOn`: the talk is of a thing that has no fact of this kind under its own name. */
function bindUnnamed(entries: Entry[], said: Mention[], hasMovedOn: boolean): Binding | null {
  const mentions = withoutPassedOver(said);
  const best = entries.length > MAX_UNNAMED ? [] : inBand(narrow(entries, mentions), mentions);
  const [first] = best;
  if (!first) return null;
  // "How big is the suite?" names a heading, under which the size has no name of its own.
  const isUnderAHeading = ({ fact }: Entry): boolean =>
    subjectWords(fact.section.at(-1) ?? "").some((word) => mentions.some(({ terms }) => terms.has(word)));
  const isPlaced =
    !hasMovedOn || first.subject.length === 0 || (best.length < entries.length && best.every(isUnderAHeading));
  const isOneThing =
    ["phone", "address", "time"].includes(first.value.kind) ||
    best.every(
      ({ subject, column }) =>
        subject.join() === first.subject.join() || (first.value.kind !== "amount" && column && column === first.column),
    );
  return { best, namedAt: Infinity, isSure: isPlaced && isOneThing };
}

const GOES_ON = /^\W*and\b|\b(?:what|how) about\b/i;

/** After "and for my big one?", the size that was named earlier no longer picks a column. */
function stillMeant(mentions: Mention[], namedAt: number, index: FactIndex): Mention[] {
  const { text = "", terms = [] } = mentions[QUESTION] ?? {};
  const isUnknown = (term: string): boolean => !isVague(term) && !index.descriptive.has(term);
  const namesAnother = GOES_ON.test(text) && [...terms].some(isUnknown) && namedAt > QUESTION;
  if (!namesAnother) return mentions;
  return mentions.map((mention, at) =>
    at > QUESTION
      ? { ...mention, terms: only(mention.terms, (term) => !index.descriptive.has(term)), measures: [] }
      : mention,
  );
}

/** Finds the nearest mention that names a subject, and lets the rest of the call choose among that subject's facts. */
export function bind(claim: Claim, mentions: Mention[], index: FactIndex): Binding | null {
  const isPrice = claim.value.kind === "amount";
  // A list may give its prices with no currency.
  const shelf = index.shelves.get(shelfName(claim.value)) ?? (isPrice ? index.shelves.get("number") : undefined);
  if (!shelf) return null;
  const priced = index.shelves.get("amount");
  const isNew = (said: Mention): boolean =>
    isStray(said, index) || (!!priced && namedBy(priced.bySubject, said).length > 0);
  for (const [at, mention] of mentions.entries()) {
    const groups = namedBy(shelf.bySubject, mention);
    if (groups.length > 0) return bindNamed(groups, mentions, mention, index);
    // A new subject ends the search: what came before it was about something else.
    const passed = mentions.slice(at === QUESTION ? 0 : at, at + 1);
    if (at >= QUESTION && passed.some(isNew)) return bindUnnamed(shelf.entries, mentions.slice(0, at + 1), true);
  }
  return bindUnnamed(shelf.entries, mentions, false);
}
