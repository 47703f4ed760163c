import type { Citation } from "@/lib/engine/check/verdict";
import type { Claim } from "./claims";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import type { Entry } from "./listed/fact-index";
import type { Mention } from "./mentions";

/** What is known of one claim. */
export type Standing =
  /** `confirmed` is empty for a value that is true without being an answer, such as the caller's own. */
  | { status: "right"; confirmed: string[]; citation: Citation | null }
  /** `said` replaces the value's own words, where more than the value is wrong. */
  | { status: "wrong"; truth: string | null; citation: Citation | null; said?: string }
  | { status: "unsure" }
  /** It turns out to state nothing that could be checked. */
  | { status: "no_claim" };

/** One claim with everything that bears on it. */
export type Case = { claim: Claim; mentions: Mention[]; conversation: Conversation; evidence: Evidence };

function citationOf({ source, fact }: Entry): Citation {
  return { source, ...fact.citation };
}

export function confirmedBy(entries: Entry[]): Standing {
  const citation = entries[0] ? citationOf(entries[0]) : null;
  return { status: "right", confirmed: entries.map(({ fact }) => fact.value.text), citation };
}

export function contradictedBy(entry: Entry): Standing & { status: "wrong" } {
  return { status: "wrong", truth: entry.fact.value.text, citation: citationOf(entry) };
}

export const UNLISTED: Standing = { status: "wrong", truth: null, citation: null };
export const UNSURE: Standing = { status: "unsure" };
