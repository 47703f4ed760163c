import type { Value } from "@/lib/engine/values/value";
import type { Choice } from "./choices";
import type { Reason, Table } from "./table";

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
  /** How many things the amount buys, when that is several: "2 for $30". */
  bundle?: number;
  /** Nothing says whether a caller pays this price, so it neither supports an answer nor fails one. */
  unsettled?: true;
  value: Value;
  citation: { name: string; text: string; withColumns?: string; place: string | null };
};

/** Facts in order, worked out a row at a time: those of a long table would not all fit in memory. */
export type FactRows = { count: number; at(row: number): Fact[] };

/** Words outside a table that are not for callers. */
export type LeftOut = { text: string; why: Reason; place: string };

export type KnowledgeDocument = {
  name: string;
  /** A short hash of the file's bytes. */
  version: string;
  /** What could not be read, each as a sentence. */
  warnings: string[];
  tables: Table[];
  /** Its other lines that state a value. */
  readonly lines: Table;
  leftOut: LeftOut[];
  /** Whether a person's choice applies to it. */
  hasChoices: boolean;
  /** All its facts that are for callers, settled or not. */
  factRows: FactRows[];
  /** They hold only what is for callers. */
  readonly passages: Passage[];
  /** All of the file, whatever was left out or corrected here. This is what the agent's own lookup reads. */
  readonly asWritten: Passage[];
};

export type Knowledge = {
  documents: KnowledgeDocument[];
  /** The documents' settled facts, worked out on first use. */
  readonly facts: Fact[];
  /** The choices whose column or row is gone, or whose cell has changed. */
  lapsed: Choice[];
  /** The passages that share most words with the query, best first. */
  search(query: string, limit: number): Passage[];
  searchAsWritten(query: string, limit: number): Passage[];
};
