import type { Patch } from "@/lib/workflow/patch";

export type Candidate = {
  patch: Patch;
  /** One line on why this might work. */
  rationale: string;
  writtenBy: "rules" | "model";
  fromMemory: boolean;
};
