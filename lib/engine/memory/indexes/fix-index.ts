import type { FixRow } from "@/lib/engine/memory/fix-store";
import type { Rule } from "@/lib/engine/memory/rules/rule";

export type Point = {
  id: string;
  vector: Float32Array;
  payload: Pick<FixRow, "family" | "shape" | "replay" | "reason"> & {
    rule: Rule;
    status: "candidate" | "promoted" | "rejected" | "worsened" | "rolled_back";
  };
};

export type Neighbour = { shape: string; similarity: number };

/** Can always be rebuilt from the rows. A server that is down, slow or refusing rejects with `IndexError`. */
export interface FixIndex {
  /** Differs between any two places that points can be kept in, and holds no secret. */
  readonly name: string;
  /** Makes it ready for points, and creates it if need be. */
  open(): Promise<{ isEmpty: boolean }>;
  upsert(points: Point[]): Promise<void>;
  /** Distinct shapes of one family, nearest first. */
  nearest(vector: Float32Array, family: string, limit: number): Promise<Neighbour[]>;
}

export class IndexError extends Error {
  override readonly name = "IndexError";
}
