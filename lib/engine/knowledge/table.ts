import type { Fact } from "./knowledge";

/** The heading of the table that a document's other lines make, and the name of its one column. */
export const LINES = "Text outside tables";

/** Why something is or is not for callers: a person's choice, or a guess from its name. */
export type Reason = "chosen" | "internal" | "old";

/** Why something is not for callers, in words for a person. */
export const WHY_NOT: Record<Reason, string> = {
  chosen: "marked as not for callers",
  internal: "for the business alone",
  old: "no longer the price to pay",
};

export type TableColumn = {
  /** Its heading, made unique within the table: "Price", "Price (2)", "Column 3". */
  name: string;
  /** An `old` column still gives the price of a row that has no newer one. */
  forCallers: boolean;
  why: Reason | null;
  /** It is one of the prices in the table's question. */
  inQuestion: boolean;
};

export type TableCell = {
  /** As the file has it, which is what a correction gives as `was`. */
  text: string;
  /** What a person put in its place. */
  corrected: string | null;
  /** Words of the cell that are not for callers, such as "was $199". */
  leftOut: { text: string; why: Reason }[];
  /** What was understood of it. Empty for words, and for what is not for callers. */
  facts: Fact[];
};

export type Row = {
  /** Unique within the table. Rows that share a name have what tells them apart: "Oil change / SUV". */
  name: string;
  place: string;
  forCallers: boolean;
  why: Reason | null;
  /** One for each column. */
  cells: TableCell[];
};

/**
 * Several prices for one thing, in `columns` or in `rows`, and nothing to say which a caller pays. To choose one of them
 * as for callers answers it, and leaves the others out.
 */
export type Question = { text: string; columns: string[]; rows: string[] };

/** A table as it was understood. */
export type Table = {
  /** The nearest heading above it, or "" when there is none. */
  heading: string;
  columns: TableColumn[];
  questions: Question[];
  rowCount: number;
  /** Worked out when asked for, since a table may have a million cells. By default, all of them. */
  rows(from?: number, to?: number): Row[];
  /** The positions of the rows that hold all these words, which are in lower case. */
  rowsWith(words: string[]): number[];
};
