"use server";

import type { z } from "zod";
import { type ActionResult, action } from "@/lib/server/request";
import { saveSensoSettings, sensoSchema } from "@/lib/server/senso-settings";
import { saveSettings, settingsSchema } from "@/lib/server/settings";

export async function saveSettingsAction(input: z.input<typeof settingsSchema>): Promise<ActionResult<void>> {
  return action(settingsSchema, input, saveSettings);
}

export async function saveSensoAction(input: z.input<typeof sensoSchema>): Promise<ActionResult<void>> {
  return action(sensoSchema, input, saveSensoSettings);
}
