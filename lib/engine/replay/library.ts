import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { Agent } from "./agent";
import { type Chunk, NoToolAnswerError } from "./tool-answers";

/** A connected agent's own documents, which need not say what the knowledge says. */
export type Library = {
  /** Each with the SHA-256 of its file. Null when they could not be listed. */
  documents: { id: string; name: string; hash: string }[] | null;
  /** Throws `LookupError` when it cannot tell. */
  retrieve(ids: string[], query: string): Promise<Chunk[]>;
};

export class LookupError extends NoToolAnswerError {
  constructor(cause: string) {
    super(LOOKUP_FUNCTION);
    this.message = `The agent's documents could not be searched. ${cause}`;
  }
}

/** A file that a patch waits to have uploaded goes by its name, and only the knowledge can answer for it. */
export function libraryFor({ library, knowledge }: Agent, ids: string[]): Library | undefined {
  return knowledge.documents.some(({ name }) => ids.includes(name)) ? undefined : library;
}
