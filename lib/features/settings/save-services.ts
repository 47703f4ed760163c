import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { guildKey, guildWorkspace } from "@/lib/engine/gate/second-opinion/guild-settings";
import { indexSettingsSchema } from "@/lib/engine/memory/indexes/open-index";
import { readSettings, writeSettings } from "@/lib/store/settings/settings";
import type { SettingsKeys } from "./change-settings";
import { keyToSave } from "./change-settings";
import { settingsSchema } from "./save-models";

const text = z.string().trim().max(200);

export const guildSchema = z.object({ workspace: text, agent: text, apiKey: settingsSchema.shape.apiKey });

/** With no key, Guild is off, or as the environment sets it. */
export async function saveGuild({ db, secret }: SettingsKeys, input: z.infer<typeof guildSchema>): Promise<void> {
  const { workspace, agent, apiKey } = input;
  const sealed = keyToSave(secret, apiKey, { sealed: (await readSettings(db)).sealedGuildKey });
  const keyProblem = apiKey && guildKey.safeParse(apiKey).error?.issues[0];
  if (keyProblem) throw new Refusal(`Guild's key ${keyProblem.message}`);
  const workspaceProblem = sealed && guildWorkspace.safeParse(workspace).error?.issues[0];
  if (workspaceProblem) throw new Refusal(`Guild's workspace ${workspaceProblem.message}`);
  await writeSettings(db, { guildWorkspace: workspace, guildAgent: agent, sealedGuildKey: sealed });
}

export const sensoSchema = settingsSchema.pick({ baseUrl: true, apiKey: true });

export async function saveSensoSettings(
  { db, secret }: SettingsKeys,
  { baseUrl, apiKey }: z.infer<typeof sensoSchema>,
): Promise<void> {
  const saved = await readSettings(db);
  const hasMoved = saved.sensoUrl !== baseUrl;
  const sealedSensoKey = keyToSave(secret, apiKey, { sealed: saved.sealedSensoKey, hasMoved, name: "Senso key" });
  await writeSettings(db, { sensoUrl: baseUrl, sealedSensoKey });
}

export async function saveIndex({ db, secret }: SettingsKeys, input: z.infer<typeof indexFormSchema>): Promise<void> {
  const { kind, url, collection, apiKey } = input;
  if (kind === "" || kind === "embedded") {
    return writeSettings(db, { indexKind: kind, indexUrl: "", indexCollection: "", sealedIndexKey: null });
  }
  const { error } = indexSettingsSchema.safeParse({
    kind,
    url,
    collection: collection || undefined,
    apiKey: apiKey || undefined,
  });
  if (error) throw new Refusal(error.issues.map(({ message }) => message).join(" "));
  const saved = await readSettings(db);
  const sealedIndexKey = keyToSave(secret, apiKey, { sealed: saved.sealedIndexKey, hasMoved: saved.indexUrl !== url });
  await writeSettings(db, { indexKind: kind, indexUrl: url, indexCollection: collection, sealedIndexKey });
}

/** An empty `kind` leaves the choice to the environment. */
export const indexFormSchema = z.object({
  kind: z.enum(["", "embedded", "qdrant", "actian"]),
  url: settingsSchema.shape.baseUrl,
  collection: z.string().trim(),
  apiKey: settingsSchema.shape.apiKey,
});
