/** A `number` has no unit of its own: only its label or the question can say what it stands for. */
export type ValueKind =
  "amount" | "time" | "date" | "duration" | "measure" | "percentage" | "count" | "phone" | "address" | "number";

export type Meaning = {
  kind: ValueKind;
  /**
   * Every number that the words can mean: "two fifty" is 250 or 2.50. Times are minutes after midnight, dates are
   * month * 100 + day, and durations and measures are in their base unit.
   */
  readings: number[];
  /** The readings of a range's upper end. */
  upper?: number[];
  /** The currency, the dimension, the thing counted, the year, the street's name or the phone number's digits. */
  unit?: string;
  /** Whose dollar it is, if that is said. */
  country?: string;
  /** How many base units the written unit holds. */
  scale?: number;
};

export type Value = Meaning & { /** As written. */ text: string };

export type FoundValue = Value & { start: number; end: number };

/** One way to write a value. `read` gives null for a match that turns out to be something else. */
export type Pattern = { regex: RegExp; read(match: RegExpExecArray): Meaning | null };
