import { Refusal } from "@/lib/base/refusal";
import { unseal } from "@/lib/base/secret";
import { type SensoSettings, sensoFromEnv } from "@/lib/engine/check/senso/settings";
import { type GuildSettings, guildFromEnv } from "@/lib/engine/gate/second-opinion/guild-settings";
import { type IndexSettings, indexSettingsFromEnv, indexSettingsSchema } from "@/lib/engine/memory/indexes/open-index";
import { readPrices } from "@/lib/engine/models/prices";
import { type ModelSettings, modelSettingsFromEnv, usesEndpoint } from "@/lib/engine/models/settings";
import type { Keys } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";
import type { Limits } from "./limits";
import { connectionOf, readSettings } from "./settings";

/** An outside service's key is unsealed only by a job that uses it. */
export type JobSettings = {
  models: ModelSettings;
  limits: Limits;
  senso?(): SensoSettings | null;
  guild?(): GuildSettings | null;
  index?(): IndexSettings;
};

export function environmentSettings(): Required<Omit<JobSettings, "limits">> {
  return {
    models: modelSettingsFromEnv(process.env),
    senso: () => sensoFromEnv(process.env),
    guild: () => guildFromEnv(process.env),
    index: () => indexSettingsFromEnv(process.env),
  };
}

/** A saved connection replaces the environment's whole, so that neither one's key goes to the other's address. */
export async function modelSettings({ db, secret }: Keys): Promise<JobSettings> {
  const saved = await readSettings(db);
  const { sealedKey, sealedSensoKey, sealedGuildKey, sealedIndexKey } = saved;
  const environment = environmentSettings();
  const connection = connectionOf(saved);
  return {
    models: {
      ...environment.models,
      ...(usesEndpoint(connection) && { ...connection, apiKey: sealedKey ? unseal(secret, sealedKey) : undefined }),
      builtInJudge: saved.builtInJudge,
      prices: { ...environment.models.prices, ...readPrices(saved.prices, "Prices") },
    },
    limits: stored("limits", saved.limits),
    senso: () =>
      sealedSensoKey
        ? { apiKey: unseal(secret, sealedSensoKey), baseUrl: saved.sensoUrl || undefined }
        : environment.senso(),
    guild: () =>
      sealedGuildKey
        ? {
            apiKey: unseal(secret, sealedGuildKey),
            workspace: saved.guildWorkspace,
            agent: saved.guildAgent || undefined,
          }
        : environment.guild(),
    index: () =>
      saved.indexKind
        ? indexSettingsSchema.parse({
            kind: saved.indexKind,
            url: saved.indexUrl,
            collection: saved.indexCollection || undefined,
            apiKey: sealedIndexKey ? unseal(secret, sealedIndexKey) : undefined,
          })
        : environment.index(),
  };
}

export function requireSenso(settings: JobSettings): SensoSettings {
  const senso = settings.senso?.();
  if (!senso)
    throw new Refusal("Senso has no key. Enter one under Advanced in Settings, or turn Senso off for this agent.");
  return senso;
}
