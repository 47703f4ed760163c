import { z } from "zod";
import { seal, unseal } from "@/lib/auth/secret";
import type { Keys } from "@/lib/auth/sessions";
import { type ModelSettings, modelSettingsFromEnv, usesEndpoint } from "@/lib/models/settings";
import { type SensoSettings, sensoFromEnv } from "@/lib/oracle/senso/settings";
import { readSettings, writeSettings } from "@/lib/store/settings";
import { Refusal } from "./refusal";

/** Senso's key is unsealed only for an agent that uses it. */
export type JobSettings = { models: ModelSettings; maxRequests: number; senso?(): SensoSettings | null };

const text = z.string().trim().max(2_000);

export const settingsSchema = z.object({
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
  maxRequests: z
    .int("The limit must be a whole number.")
    .min(1, "The limit must be 1 or more.")
    .max(1e6, "The limit can be 1,000,000 at most."),
});

export async function saveSettings({ db, secret }: Keys, input: z.infer<typeof settingsSchema>): Promise<void> {
  const { apiKey, ...settings } = input;
  const saved = await readSettings(db);
  if (apiKey === null && saved.sealedKey && saved.baseUrl !== settings.baseUrl) {
    throw new Refusal("The saved key belongs to the old address. Enter a key for the new one, or remove it.");
  }
  if (apiKey && !usesEndpoint(settings)) throw new Refusal("A key needs an address or a model to go with it.");
  const sealedKey = apiKey === null ? saved.sealedKey : apiKey && seal(secret, apiKey);
  await writeSettings(db, { ...settings, sealedKey: sealedKey || null });
}

/** A saved connection replaces the environment's whole, so that neither one's key goes to the other's address. */
export async function modelSettings({ db, secret }: Keys): Promise<JobSettings> {
  const { sealedKey, maxRequests, sensoUrl, sealedSensoKey, ...saved } = await readSettings(db);
  const senso = (): SensoSettings | null =>
    sealedSensoKey
      ? { apiKey: unseal(secret, sealedSensoKey), baseUrl: sensoUrl || undefined }
      : sensoFromEnv(process.env);
  const environment = modelSettingsFromEnv(process.env);
  if (!usesEndpoint(saved)) return { models: environment, maxRequests, senso };
  const models = {
    ...environment,
    baseUrl: saved.baseUrl || undefined,
    apiKey: sealedKey ? unseal(secret, sealedKey) : undefined,
    agentModel: saved.agentModel || undefined,
    judgeModel: saved.judgeModel || undefined,
    proposerModel: saved.proposerModel || undefined,
  };
  return { models, maxRequests, senso };
}
