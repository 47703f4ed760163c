import type { Outcome } from "@/lib/engine/gate/evidence";

/** One patch of one repair. Only `agentName` is anyone's own text, and it is neither embedded nor sent to an index. */
export type FixRow = {
  /** The UUIDv5 of the patch's id, and the id of its point in an index. */
  id: string;
  family: string;
  shape: string;
  ruleId: string;
  /** A `Rule` as JSON. */
  rule: string;
  agentId: string;
  agentName: string;
  repairId: string;
  recalled: boolean;
  replay: Outcome;
  decision: "none" | "promoted" | "rejected" | "worsened" | "rolled_back";
  /** A person's reason code for a rejection, and otherwise empty. */
  reason: string;
  /** The index that holds the row as it now stands, and empty while none does. */
  indexedIn: string;
};

/** Every field given must match. */
export type FixFilter = {
  [Field in keyof FixRow]?:
    | FixRow[Field]
    | { in: FixRow[Field][] }
    | { not: FixRow[Field] }
    | { notIn: FixRow[Field][] };
};

export type FixCount = Pick<FixRow, "shape" | "ruleId" | "replay" | "decision" | "reason"> & { count: number };

/** Rows that agree in some fields. `first` and `last` are the positions of the oldest and the newest. */
export type FixTally<Field extends keyof FixRow> = Pick<FixRow, Field> & { count: number; first: number; last: number };

export type VectorRow = { shape: string; family: string; vector: Uint8Array<ArrayBuffer> };

/** The database, which is the truth. Each method is one query. */
export interface FixStore {
  /** Inserts the row or, when its id exists, applies only `changes`. */
  upsertFix(row: FixRow, changes: Partial<FixRow>): Promise<void>;
  updateFixes(where: FixFilter, changes: Partial<FixRow>): Promise<void>;
  /** Oldest first. */
  findFixes(where: FixFilter, limit?: number): Promise<FixRow[]>;
  countFixes(where: FixFilter): Promise<FixCount[]>;
  tallyFixes<Field extends keyof FixRow>(by: Field[], where: FixFilter): Promise<FixTally<Field>[]>;
  fixesAt(positions: number[]): Promise<Map<number, FixRow>>;
  /** Inserts or replaces, by `shape`. */
  saveVector(row: VectorRow): Promise<void>;
  findVectors(where: { family?: string }): Promise<VectorRow[]>;
  setRetired(ruleId: string, retired: boolean): Promise<void>;
  retiredRuleIds(): Promise<string[]>;
}
