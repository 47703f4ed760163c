import type { Citation } from "@/lib/engine/check/verdict";
import type { Fact } from "@/lib/engine/knowledge/knowledge";
import type { Value } from "@/lib/engine/values/value";
import type { Claim } from "./claims";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import type { Mention } from "./mentions";

/** What is known of one claim. `variants` are facts with different values that fit the call equally well. */
export type Standing =
  /** `confirmed` is empty for a value that is true without being an answer, such as the caller's own. */
  | { status: "right"; confirmed: string[]; citation: Citation | null; variants?: Known[] }
  /** `said` replaces the value's own words where its terms are wrong, and `terms` are the reply's words for those. `working` is how the truth was worked out. */
  | {
      status: "wrong";
      truth: string | null;
      citation: Citation | null;
      said?: string;
      terms?: string;
      working?: string;
      variants?: Known[];
    }
  /** `between` is set where the doubt is which variant was meant. */
  | { status: "unsure"; between?: { choices: string; citation: Citation } }
  /** It turns out to state nothing that could be checked. */
  | { status: "no_claim" };

/** One claim with everything that bears on it. */
export type Case = { claim: Claim; mentions: Mention[]; conversation: Conversation; evidence: Evidence };

export type Checked = { claim: Claim; standing: Standing };

/** A value that a document or a tool gives, as one cell of a table. */
export type Known = {
  value: Value;
  bound: Fact["bound"];
  bundle?: Fact["bundle"];
  unsettled?: Fact["unsettled"];
  /** Equal for the values of one row or record. */
  record: unknown;
  /** Equal for the same detail of like records. */
  column: string;
  /** What a document calls it. */
  subject?: string[];
  /** All that describes it. */
  terms: string[];
  /** The words beside it, which may say what it is per. */
  label: string;
  citation: Citation;
};

/** What the documents, or the call's records, say of a claim. */
export type Opinion<Tied extends Known> = {
  standing: Standing;
  /** The facts that the claim may be about, likeliest first. */
  tied: Tied[];
  /** The call's words pick those out, and not only their kind. */
  isNamed: boolean;
};

export const isRight = (said: { standing: Standing } | null): boolean => said?.standing.status === "right";
export const isWrong = (said: { standing: Standing } | null): boolean => said?.standing.status === "wrong";

export function confirmedBy(facts: Known[], variants?: Known[]): Standing {
  if (facts.some(({ unsettled }) => unsettled)) return UNSURE;
  return {
    status: "right",
    confirmed: facts.map(({ value }) => value.text),
    citation: facts[0]?.citation ?? null,
    variants,
  };
}

export function contradictedBy({ value, bundle, unsettled, citation }: Known, variants?: Known[]): Standing {
  return unsettled
    ? UNSURE
    : { status: "wrong", truth: bundle ? `${bundle} for ${value.text}` : value.text, citation, variants };
}

export const UNLISTED: Standing = { status: "wrong", truth: null, citation: null };
export const UNSURE: Standing = { status: "unsure" };
export const NO_CLAIM: Standing = { status: "no_claim" };
