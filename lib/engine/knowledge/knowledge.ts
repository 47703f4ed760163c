import type { Value } from "@/lib/engine/values/value";

/** A chunk that can be read on its own: it starts with its section's heading, and a table row carries its headings. */
export type Passage = { document: string; text: string; place: string };

export type Fact = {
  /** A short noun phrase when `labelled`, such as "Front brake pads". */
  subject: string;
  /** The column heading, or the like: "SUV", "per night". */
  qualifier: string | null;
  /** False when the subject is only a sentence's words. */
  labelled: boolean;
  /** The headings above it, outermost first. */
  section: string[];
  /** What else its row, record or sentence says, which tells it from others with the same subject. */
  related: string;
  /** Set for a threshold ("orders over $50") and for a lowest price ("from $49"). */
  bound: "limit" | "floor" | null;
  value: Value;
  citation: { name: string; text: string; place: string | null };
};

export type KnowledgeDocument = {
  name: string;
  /** A short hash of the file's bytes. */
  version: string;
  /** What could not be read, each as a sentence. */
  warnings: string[];
  passages: Passage[];
};

export type Knowledge = {
  documents: KnowledgeDocument[];
  facts: Fact[];
  /** The passages that share most words with the query, best first. */
  search(query: string, limit: number): Passage[];
};
