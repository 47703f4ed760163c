import type { z } from "zod";
import type { SensoSettings } from "@/lib/oracle/senso/settings";
import { readSettings, writeSettings } from "@/lib/store/settings";
import type { SettingsKeys } from "./change-settings";
import type { JobSettings } from "./job-settings";
import { keyToSave } from "./key-to-save";
import { Refusal } from "./refusal";
import { settingsSchema } from "./settings";

export const sensoSchema = settingsSchema.pick({ baseUrl: true, apiKey: true });

export async function saveSensoSettings(
  { db, secret }: SettingsKeys,
  { baseUrl, apiKey }: z.infer<typeof sensoSchema>,
): Promise<void> {
  const saved = await readSettings(db);
  const hasMoved = saved.sensoUrl !== baseUrl;
  const sealedSensoKey = keyToSave(secret, apiKey, { sealed: saved.sealedSensoKey, hasMoved, name: "Senso key" });
  await writeSettings(db, { sensoUrl: baseUrl, sealedSensoKey });
}

export function requireSenso(settings: JobSettings): SensoSettings {
  const senso = settings.senso?.();
  if (!senso)
    throw new Refusal("Senso has no key. Enter one under Advanced in Settings, or turn Senso off for this agent.");
  return senso;
}
