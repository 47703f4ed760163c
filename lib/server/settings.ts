import { z } from "zod";
import { seal, unseal } from "@/lib/auth/secret";
import type { Keys } from "@/lib/auth/sessions";
import { type GuildSettings, guildFromEnv } from "@/lib/gate/second-opinion/guild-settings";
import { readPrices } from "@/lib/models/prices";
import { PROVIDER_IDS, PROVIDERS } from "@/lib/models/providers";
import { type ModelSettings, modelSettingsFromEnv, usesEndpoint } from "@/lib/models/settings";
import { type SensoSettings, sensoFromEnv } from "@/lib/oracle/senso/settings";
import { fromJson } from "@/lib/store/json";
import { connectionOf, readSettings, writeSettings } from "@/lib/store/settings";
import type { Limits } from "./limits";
import { Refusal } from "./refusal";

/** An outside service's key is unsealed only by a job that uses it. */
export type JobSettings = {
  models: ModelSettings;
  limits: Limits;
  senso?(): SensoSettings | null;
  guild?(): GuildSettings | null;
};

const text = z.string().trim().max(2_000);

export const settingsSchema = z.object({
  provider: z.enum(["", ...PROVIDER_IDS]),
  baseUrl: text.pipe(
    z
      .url({ protocol: /^https?$/, error: "The address must start with http:// or https://." })
      .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "Put the key in the key's field, not in the address.")
      .or(z.literal("")),
  ),
  /** Null keeps the saved key, and empty text removes it. */
  apiKey: text.regex(/^[ -~]*$/, "The key holds a character that cannot be part of a key.").nullable(),
  agentModel: text,
  judgeModel: text,
  proposerModel: text,
  prices: z.string().trim().max(20_000, "The prices can be 20,000 characters at most."),
});

export async function saveSettings({ db, secret }: Keys, input: z.infer<typeof settingsSchema>): Promise<void> {
  const { apiKey, ...settings } = input;
  const saved = await readSettings(db);
  readPrices(settings.prices, "Prices");
  if (settings.provider && !settings.baseUrl && !PROVIDERS[settings.provider].baseUrl) {
    throw new Refusal(`Enter your own address for ${PROVIDERS[settings.provider].name}.`);
  }
  const hasMoved = saved.baseUrl !== settings.baseUrl || saved.provider !== settings.provider;
  if (apiKey === null && saved.sealedKey && hasMoved) {
    throw new Refusal("The saved key belongs to the old address. Enter a key for the new one, or remove it.");
  }
  if (apiKey && !usesEndpoint(connectionOf(settings)))
    throw new Refusal("A key needs an address or a model to go with it.");
  const sealedKey = apiKey === null ? saved.sealedKey : apiKey && seal(secret, apiKey);
  await writeSettings(db, { ...settings, sealedKey: sealedKey || null });
}

/** A saved connection replaces the environment's whole, so that neither one's key goes to the other's address. */
export async function modelSettings({ db, secret }: Keys): Promise<JobSettings> {
  const saved = await readSettings(db);
  const { sealedKey, sealedSensoKey, sealedGuildKey } = saved;
  const environment = modelSettingsFromEnv(process.env);
  const connection = connectionOf(saved);
  return {
    models: {
      ...environment,
      ...(usesEndpoint(connection) && { ...connection, apiKey: sealedKey ? unseal(secret, sealedKey) : undefined }),
      prices: { ...environment.prices, ...readPrices(saved.prices, "Prices") },
    },
    limits: fromJson(saved.limits),
    senso: () =>
      sealedSensoKey
        ? { apiKey: unseal(secret, sealedSensoKey), baseUrl: saved.sensoUrl || undefined }
        : sensoFromEnv(process.env),
    guild: () =>
      sealedGuildKey
        ? {
            apiKey: unseal(secret, sealedGuildKey),
            workspace: saved.guildWorkspace,
            agent: saved.guildAgent || undefined,
          }
        : guildFromEnv(process.env),
  };
}
