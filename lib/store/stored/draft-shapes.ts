import { z } from "zod";

/** The releases that Dograh's draft lacks, each with the nodes and routes in which it does. `draft` is its number. */
export const draftGap = z.object({
  draft: z.number(),
  lacks: z.array(z.object({ version: z.number(), places: z.array(z.string()) })),
});
