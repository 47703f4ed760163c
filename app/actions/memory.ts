"use server";

import { z } from "zod";
import { retireRule } from "@/lib/features/repair/retire-rule";
import { confirmSameShape } from "@/lib/features/repair/same-shape-jobs";
import { audited } from "@/lib/features/settings/change-settings";
import { indexFormSchema } from "@/lib/features/settings/save-services";
import { type ActionResult, action } from "@/lib/server/request";
import { writeSettings } from "@/lib/store/settings/settings";

const retireSchema = z.object({ ruleId: z.string().max(100), retired: z.boolean() });

export async function retireAction(input: z.input<typeof retireSchema>): Promise<ActionResult<boolean>> {
  return action("design", retireSchema, input, async ({ db, person }, { ruleId, retired }) => {
    await retireRule(db, ruleId, retired, person.name);
    return retired;
  });
}

export async function probeSameShapeAction(jobId: string): Promise<ActionResult<void>> {
  return action("design", z.object({ jobId: z.string() }), { jobId }, ({ db }) => confirmSameShape(db, jobId));
}

export async function saveProbingAction(input: boolean): Promise<ActionResult<void>> {
  const save = audited<boolean>(({ db }, probesOthers) => writeSettings(db, { probesOthers }));
  return action("administer", z.boolean(), input, save);
}

export async function saveIndexAction(input: z.input<typeof indexFormSchema>): Promise<ActionResult<string | null>> {
  return action("administer", indexFormSchema, input, async (context, index) => {
    await audited(context.saveIndex)(context, index);
    return context.rebuildIndex(context);
  });
}
