import { modelSettingsFromEnv, usesEndpoint } from "@/lib/models/settings";
import type { Queries } from "../database";
import { readSettings, type Settings } from "../settings";

export type SettingsView = Omit<Settings, "sealedKey"> & {
  hasKey: boolean;
  inUse: "saved" | "environment" | "built_in";
};

export async function settingsView(db: Queries): Promise<SettingsView> {
  const { sealedKey, ...saved } = await readSettings(db);
  const fallback = usesEndpoint(modelSettingsFromEnv(process.env)) ? "environment" : "built_in";
  return { ...saved, hasKey: sealedKey !== null, inUse: usesEndpoint(saved) ? "saved" : fallback };
}
