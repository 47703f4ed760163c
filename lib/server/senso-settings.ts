import type { z } from "zod";
import { seal } from "@/lib/auth/secret";
import type { SensoSettings } from "@/lib/oracle/senso/settings";
import { readSettings, writeSettings } from "@/lib/store/settings";
import type { SettingsKeys } from "./change-settings";
import type { JobSettings } from "./job-settings";
import { Refusal } from "./refusal";
import { settingsSchema } from "./settings";

export const sensoSchema = settingsSchema.pick({ baseUrl: true, apiKey: true });

export async function saveSensoSettings(
  { db, secret }: SettingsKeys,
  { baseUrl, apiKey }: z.infer<typeof sensoSchema>,
): Promise<void> {
  const saved = await readSettings(db);
  if (apiKey === null && saved.sealedSensoKey && saved.sensoUrl !== baseUrl) {
    throw new Refusal("The saved Senso key belongs to the old address. Enter a key for the new one, or remove it.");
  }
  const sealed = apiKey === null ? saved.sealedSensoKey : apiKey && seal(secret, apiKey);
  await writeSettings(db, { sensoUrl: baseUrl, sealedSensoKey: sealed || null });
}

export function requireSenso(settings: JobSettings): SensoSettings {
  const senso = settings.senso?.();
  if (!senso)
    throw new Refusal("Senso has no key. Enter one under Advanced in Settings, or turn Senso off for this agent.");
  return senso;
}
