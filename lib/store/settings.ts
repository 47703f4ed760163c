import type { Queries } from "./database";
import type { Settings as SettingsRow } from "./generated/client";

export type Settings = Omit<SettingsRow, "id">;

const DEFAULTS: Settings = {
  baseUrl: "",
  sealedKey: null,
  agentModel: "",
  judgeModel: "",
  proposerModel: "",
  maxRequests: 3_000,
  sensoUrl: "",
  sealedSensoKey: null,
};

export async function readSettings(db: Queries): Promise<Settings> {
  return (await db.settings.findUnique({ where: { id: 1 }, omit: { id: true } })) ?? DEFAULTS;
}

export async function writeSettings(db: Queries, settings: Partial<Settings>): Promise<void> {
  await db.settings.upsert({ where: { id: 1 }, create: { id: 1, ...DEFAULTS, ...settings }, update: settings });
}
