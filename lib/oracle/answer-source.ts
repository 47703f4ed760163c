import type { Passage } from "@/lib/knowledge/knowledge";

/** A verbatim piece of a document that is kept elsewhere. */
export type SourcePassage = Passage & { version?: string };

/** Verified content beyond the agent's own documents. */
export interface AnswerSource {
  /** Rejects with a `ModelError`, or with the signal's reason. Only a "settings" fault ends the check. */
  search(question: string, signal?: AbortSignal): Promise<SourcePassage[]>;
}
