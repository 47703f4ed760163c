import { PROVIDER_IDS } from "@/lib/engine/models/providers";
import type { ModelSettings, Role } from "@/lib/engine/models/settings";
import type { Queries } from "@/lib/store/database";
import type { Settings as SettingsRow } from "@/lib/store/generated/client";
import { DEFAULT_LIMITS } from "./limits";

export type Settings = Omit<SettingsRow, "id">;

/** The saved connection, in the engine's terms. */
export function connectionOf(saved: Pick<Settings, "provider" | "baseUrl" | `${Role}Model`>): ModelSettings {
  return {
    provider: PROVIDER_IDS.find((id) => id === saved.provider),
    baseUrl: saved.baseUrl || undefined,
    agentModel: saved.agentModel || undefined,
    judgeModel: saved.judgeModel || undefined,
    proposerModel: saved.proposerModel || undefined,
  };
}

const DEFAULTS: Settings = {
  provider: "",
  baseUrl: "",
  sealedKey: null,
  agentModel: "",
  judgeModel: "",
  proposerModel: "",
  builtInJudge: false,
  prices: "",
  limits: JSON.stringify(DEFAULT_LIMITS),
  sensoUrl: "",
  sealedSensoKey: null,
  guildWorkspace: "",
  guildAgent: "",
  sealedGuildKey: null,
  thorough: false,
  probesOthers: true,
  examplesRemoved: false,
  indexKind: "",
  indexUrl: "",
  indexCollection: "",
  sealedIndexKey: null,
};

export async function readSettings(db: Queries): Promise<Settings> {
  return (await db.settings.findUnique({ where: { id: 1 }, omit: { id: true } })) ?? DEFAULTS;
}

/** Whether a new replay is thorough: because that was asked for, or because all are. */
export async function isThorough(db: Queries, asked = false): Promise<boolean> {
  return asked || (await readSettings(db)).thorough;
}

export async function writeSettings(db: Queries, settings: Partial<Settings>): Promise<void> {
  await db.settings.upsert({ where: { id: 1 }, create: { id: 1, ...DEFAULTS, ...settings }, update: settings });
}
