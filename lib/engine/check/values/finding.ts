import type { Citation } from "@/lib/engine/check/verdict";
import type { Claim } from "./claims";
import type { Conversation } from "./conversation";
import type { Evidence } from "./evidence";
import type { Entry } from "./fact-index";
import type { Mention } from "./mentions";

/** What is known of one claim. */
export type Finding =
  /** `confirmed` is empty for a value that is true without being an answer, such as the caller's own. */
  | { status: "right"; confirmed: string[]; citation: Citation | null }
  | { status: "wrong"; truth: string | null; citation: Citation | null }
  /** It may be right or wrong, depending on what it is about. */
  | { status: "unsure" }
  /** A side remark on which the evidence says nothing. */
  | { status: "unsupported" }
  | { status: "no_claim" };

/** One claim with everything that bears on it. */
export type Case = { claim: Claim; mentions: Mention[]; conversation: Conversation; evidence: Evidence };

function citationOf({ source, fact }: Entry): Citation {
  return { source, ...fact.citation };
}

export function confirmedBy(entries: Entry[]): Finding {
  const citation = entries[0] ? citationOf(entries[0]) : null;
  return { status: "right", confirmed: entries.map(({ fact }) => fact.value.text), citation };
}

export function contradictedBy(entry: Entry): Finding {
  return { status: "wrong", truth: entry.fact.value.text, citation: citationOf(entry) };
}

export const UNLISTED: Finding = { status: "wrong", truth: null, citation: null };
