import { unseal } from "@/lib/auth/secret";
import { type GuildSettings, guildFromEnv } from "@/lib/gate/second-opinion/guild-settings";
import { type IndexSettings, indexSettingsFromEnv, indexSettingsSchema } from "@/lib/memory/indexes/open-index";
import { readPrices } from "@/lib/models/prices";
import { type ModelSettings, modelSettingsFromEnv, usesEndpoint } from "@/lib/models/settings";
import { type SensoSettings, sensoFromEnv } from "@/lib/oracle/senso/settings";
import type { Keys } from "@/lib/server/keys";
import { fromJson } from "@/lib/store/json";
import { connectionOf, readSettings } from "@/lib/store/settings";
import type { Limits } from "./limits";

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
      prices: { ...environment.models.prices, ...readPrices(saved.prices, "Prices") },
    },
    limits: fromJson(saved.limits),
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
