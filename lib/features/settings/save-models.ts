import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { readPrices } from "@/lib/engine/models/prices";
import { PROVIDER_IDS, PROVIDERS } from "@/lib/engine/models/providers";
import { usesEndpoint } from "@/lib/engine/models/settings";
import { connectionOf, readSettings, writeSettings } from "@/lib/store/settings/settings";
import type { SettingsKeys } from "./change-settings";
import { keyToSave } from "./change-settings";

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

/** `recorded` is the model of an agent that is about to be imported. */
export const testSchema = settingsSchema.extend({
  recorded: z.object({ recordedModel: text.optional(), recordedProvider: text.optional() }).optional(),
});

export async function saveSettings({ db, secret }: SettingsKeys, input: z.infer<typeof settingsSchema>): Promise<void> {
  const { apiKey, ...settings } = input;
  const saved = await readSettings(db);
  readPrices(settings.prices, "Prices");
  if (settings.provider && !settings.baseUrl && !PROVIDERS[settings.provider].baseUrl) {
    throw new Refusal(`Enter your own address for ${PROVIDERS[settings.provider].name}.`);
  }
  const hasMoved = saved.baseUrl !== settings.baseUrl || saved.provider !== settings.provider;
  const sealedKey = keyToSave(secret, apiKey, { sealed: saved.sealedKey, hasMoved });
  if (apiKey && !usesEndpoint(connectionOf(settings)))
    throw new Refusal("A key needs an address or a model to go with it.");
  await writeSettings(db, { ...settings, sealedKey });
}
