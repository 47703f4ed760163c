"use server";

import { z } from "zod";
import { type ActionResult, action } from "@/lib/server/request";
import { indexFormSchema } from "@/lib/server/settings";
import { fixStore } from "@/lib/store/fix-store";
import { confirmSameShape } from "@/lib/store/same-shape-jobs";
import { writeSettings } from "@/lib/store/settings";

const retireSchema = z.object({ ruleId: z.string().max(100), retired: z.boolean() });

export async function retireAction(input: z.input<typeof retireSchema>): Promise<ActionResult<void>> {
  return action("design", retireSchema, input, ({ db }, { ruleId, retired }) =>
    fixStore(db).setRetired(ruleId, retired),
  );
}

export async function probeSameShapeAction(jobId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ jobId: z.string() }), { jobId }, ({ db }) => confirmSameShape(db, jobId));
}

export async function saveProbingAction(input: boolean): Promise<ActionResult<void>> {
  return action("administer", z.boolean(), input, ({ db }, probesOthers) => writeSettings(db, { probesOthers }));
}

export async function saveIndexAction(input: z.input<typeof indexFormSchema>): Promise<ActionResult<string | null>> {
  return action("administer", indexFormSchema, input, async (context, index) => {
    await context.saveIndex(context, index);
    return context.rebuildIndex(context);
  });
}
