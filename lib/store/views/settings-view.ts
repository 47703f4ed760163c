import { modelSettingsFromEnv, usesEndpoint } from "@/lib/models/settings";
import { sensoFromEnv } from "@/lib/oracle/senso/settings";
import type { Queries } from "../database";
import { readSettings, type Settings } from "../settings";

export type SettingsView = Omit<Settings, "sealedKey" | "sealedSensoKey"> & {
  hasKey: boolean;
  sensoKey: "saved" | "environment" | null;
  inUse: "saved" | "environment" | "built_in";
};

export async function settingsView(db: Queries): Promise<SettingsView> {
  const { sealedKey, sealedSensoKey, ...saved } = await readSettings(db);
  const fallback = usesEndpoint(modelSettingsFromEnv(process.env)) ? "environment" : "built_in";
  const sensoKey = sealedSensoKey ? "saved" : sensoFromEnv(process.env) && "environment";
  return { ...saved, sensoKey, hasKey: sealedKey !== null, inUse: usesEndpoint(saved) ? "saved" : fallback };
}
