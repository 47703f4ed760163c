"use server";

import { z } from "zod";
import { audited } from "@/lib/server/change-settings";
import { type ActionResult, action } from "@/lib/server/request";
import { indexFormSchema } from "@/lib/server/settings";
import { audit } from "@/lib/store/audit";
import { fixStore } from "@/lib/store/fix-store";
import { confirmSameShape } from "@/lib/store/same-shape-jobs";
import { writeSettings } from "@/lib/store/settings";

const retireSchema = z.object({ ruleId: z.string().max(100), retired: z.boolean() });

export async function retireAction(input: z.input<typeof retireSchema>): Promise<ActionResult<boolean>> {
  return action("design", retireSchema, input, ({ db, person }, { ruleId, retired }) =>
    db.$transaction(async (tx) => {
      await fixStore(tx).setRetired(ruleId, retired);
      const summary = retired ? "Retired a fix from memory." : "Restored a fix to memory.";
      await audit(tx, {
        kind: "settings",
        by: person.name,
        summary,
        path: `/memory?${new URLSearchParams({ rule: ruleId })}`,
      });
      return retired;
    }),
  );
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
