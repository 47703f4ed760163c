import type { Decision } from "@/lib/engine/gate/evidence";

/** Why replay rejected a patch. */
export const FLAWS = {
  failing: "Did not fix it",
  passing: "Broke a good turn",
  fixed: "Undid an earlier fix",
  probe: "Failed new questions",
  overall: "Worse overall",
} as const;

export type Flaw = keyof typeof FLAWS;

export function flawOf({ killedBy, cells }: Decision): Flaw {
  // With no try at all, the patch could not change the failing turn.
  return killedBy?.kind ?? (cells.some(({ tries }) => tries > 0) ? "overall" : "failing");
}
