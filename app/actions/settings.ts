"use server";

import type { z } from "zod";
import { type ActionResult, action } from "@/lib/server/request";
import { saveSettings, settingsSchema } from "@/lib/server/settings";

export async function saveSettingsAction(input: z.input<typeof settingsSchema>): Promise<ActionResult<void>> {
  return action(settingsSchema, input, saveSettings);
}
