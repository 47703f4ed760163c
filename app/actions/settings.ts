"use server";

import { z } from "zod";
import type { ModelTest } from "@/lib/engine/models/test-models";
import { audited } from "@/lib/features/settings/change-settings";
import { saveSettings, settingsSchema, testSchema } from "@/lib/features/settings/save-models";
import { guildSchema, saveGuild, saveSensoSettings, sensoSchema } from "@/lib/features/settings/save-services";
import { type ActionResult, action } from "@/lib/server/request";
import { type Limits, limitsSchema } from "@/lib/store/settings/limits";
import { writeSettings } from "@/lib/store/settings/settings";

export async function saveSettingsAction(input: z.input<typeof settingsSchema>): Promise<ActionResult<void>> {
  return action("administer", settingsSchema, input, audited(saveSettings));
}

export async function saveSensoAction(input: z.input<typeof sensoSchema>): Promise<ActionResult<void>> {
  return action("administer", sensoSchema, input, audited(saveSensoSettings));
}

export async function saveAndTestAction(input: z.input<typeof testSchema>): Promise<ActionResult<ModelTest[]>> {
  return action("administer", testSchema, input, async (context, { recorded, ...settings }) => {
    await audited(saveSettings)(context, settings);
    return context.testConnection(context, recorded);
  });
}

export async function saveLimitsAction(input: Limits): Promise<ActionResult<void>> {
  const save = audited<Limits>(({ db }, limits) => writeSettings(db, { limits: JSON.stringify(limits) }));
  return action("administer", limitsSchema, input, save);
}

export async function saveThoroughAction(input: boolean): Promise<ActionResult<void>> {
  const save = audited<boolean>(({ db }, thorough) => writeSettings(db, { thorough }));
  return action("administer", z.boolean(), input, save);
}

export async function saveGuildAction(input: z.input<typeof guildSchema>): Promise<ActionResult<void>> {
  return action("administer", guildSchema, input, audited(saveGuild));
}

export async function saveJudgeAction(input: boolean): Promise<ActionResult<void>> {
  const save = audited<boolean>(({ db }, builtInJudge) => writeSettings(db, { builtInJudge }));
  return action("administer", z.boolean(), input, save);
}

export async function deleteOldModelAction(input: null): Promise<ActionResult<void>> {
  return action("administer", z.null(), input, (context) => context.removeOldModel());
}
