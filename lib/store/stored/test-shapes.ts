import { z } from "zod";
import { MANNERS, type Manner } from "@/lib/engine/converse/manners";
import { call, verdict } from "./call-shapes";

export const trySummary = z.object({
  outcome: z.enum(["pass", "fail", "inconclusive"]),
  reason: z.string(),
  manner: z.enum(Object.keys(MANNERS) as Manner[]).nullable(),
  strayed: z.number(),
  edges: z.array(z.string()),
  /** How many of its tools' answers a model wrote. */
  written: z.number(),
});

/** The call leaves out its scenario, which all of a result's tries share. */
export const tryBody = z.object({ call, verdicts: z.array(verdict) });
