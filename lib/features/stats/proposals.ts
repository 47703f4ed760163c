import { FLAWS, type Flaw } from "@/lib/features/repair/flaw";
import type { Fate } from "./fates";

/** One stored candidate: a patch in one repair. */
export type Appearance = {
  id: string;
  at: number;
  operator: string;
  patchHash: string;
  editOfId: string | null;
  editedBy: string | null;
  fromMemory: boolean;
  outcome: "survived" | "rejected" | "inconclusive" | null;
  rejectedAt: Date | null;
  flaw: string | null;
  reviews: { number: number; judgement: "approved" | "rejected"; reason: string | null; by: string; note: string }[];
};

/** What statistics count as one candidate: a patch for one failure, with all its further replays and edits. A rejection ends it. */
export type Proposal = Pick<Appearance, "at" | "operator" | "fromMemory"> & {
  candidateIds: string[];
  /** The candidate that has its latest wording. */
  shown: string;
  edited: boolean;
  fate: Fate;
  /** Set exactly when it is rejected. */
  reason: string | null;
  /** The last person to judge that wording. */
  review: { by: string; note: string } | null;
};

type Family = [Appearance, ...Appearance[]];

const sameWording = (all: Appearance[], one: Appearance): Appearance[] =>
  all.filter(({ patchHash }) => patchHash === one.patchHash);

const lastReview = (replays: Appearance[]): Appearance["reviews"][number] | undefined =>
  replays.flatMap(({ reviews }) => reviews).sort((a, b) => b.number - a.number)[0];

function familiesOf(appearances: Appearance[]): Family[] {
  const families: Family[] = [];
  const byKey = new Map<string, Family>();
  for (const appearance of appearances) {
    const edited = appearances.find(({ id }) => id === appearance.editOfId);
    const followsRejection = edited && standingOf(sameWording(appearances, edited)).reason !== null;
    const known = byKey.get(edited && !followsRejection ? edited.id : appearance.patchHash);
    const family = known ?? [appearance];
    if (known) known.push(appearance);
    else families.push(family);
    byKey.set(appearance.id, family).set(appearance.patchHash, family);
  }
  return families;
}

/** As in review, only a later pass lifts a rejection by replay: an outage does not. */
function standingOf(replays: Appearance[]): Pick<Proposal, "fate" | "reason"> {
  const review = lastReview(replays);
  if (review?.judgement === "rejected") return { fate: "refused", reason: review.reason ?? "Other" };
  const settled = replays.findLast(({ outcome, rejectedAt }) => outcome === "survived" || rejectedAt);
  if (settled?.rejectedAt) return { fate: "failed", reason: FLAWS[(settled.flaw ?? "failing") as Flaw] };
  if (review) return { fate: "approved", reason: null };
  const outcome = replays.findLast((replay) => replay.outcome)?.outcome;
  return { fate: outcome === "survived" ? "passed" : outcome ? "inconclusive" : "undecided", reason: null };
}

/** Folds one failure's candidates, given oldest first. The latest wording decides the fate, short of a release. */
export function proposalsOf(appearances: Appearance[]): Proposal[] {
  return familiesOf(appearances).map((family) => {
    const [first] = family;
    const last = family.at(-1) ?? first;
    return {
      at: first.at,
      operator: first.operator,
      fromMemory: first.fromMemory,
      candidateIds: family.map(({ id }) => id),
      shown: last.id,
      edited: family.some(({ editedBy }) => editedBy !== null),
      review: lastReview(sameWording(family, last)) ?? null,
      ...standingOf(sameWording(family, last)),
    };
  });
}
