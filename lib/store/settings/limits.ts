import { z } from "zod";
import { DEFAULT_CAPS } from "@/lib/engine/models/spend";
import type { Stored } from "@/lib/store/stored/stored";

/** `repair` holds for each repair, probe or replayed edit, and `day` for all of them together. */
export type Limits = Stored<"limits">;

export const DEFAULT_LIMITS: Limits = {
  repair: DEFAULT_CAPS,
  day: { requests: 100_000, tokens: 500_000_000, cost: 500 },
  checking: { requests: 20_000, tokens: 100_000_000, cost: 50 },
};

const whole = z.int("A limit on requests or tokens must be a whole number.").min(1, "A limit must be 1 or more.");
const caps = z.object({
  requests: whole,
  tokens: whole,
  cost: z.number("A limit in dollars must be a number.").positive("A limit in dollars must be above 0."),
});

export const limitsSchema = z.object({ repair: caps, day: caps, checking: caps });
