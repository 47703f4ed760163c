import type { Candidate } from "../candidate";

/** An operator's plain form. Each operator offers a few, best first, so that a later generation has a new one. */
export type Draft = Pick<Candidate, "patch" | "rationale">;
