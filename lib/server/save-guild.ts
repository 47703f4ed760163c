import { z } from "zod";
import { guildKey, guildWorkspace } from "@/lib/gate/second-opinion/guild-settings";
import { readSettings, writeSettings } from "@/lib/store/settings";
import type { SettingsKeys } from "./change-settings";
import { keyToSave } from "./key-to-save";
import { Refusal } from "./refusal";
import { settingsSchema } from "./settings";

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
