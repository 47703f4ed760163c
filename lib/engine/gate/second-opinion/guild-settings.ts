import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { address, type Environment, variableReader } from "@/lib/engine/models/variables";

export const GUILD_URL = "https://api.guild.ai/v1";

export type GuildSettings = {
  /** A trigger key, as `key_id:secret`. */
  apiKey: string;
  /** As `owner/workspace`. */
  workspace: string;
  /** As `owner~name`. Left out, it is the trigger's own agent. */
  agent?: string;
  baseUrl?: string;
  timeoutSeconds?: number;
};

export const guildKey = z.string().regex(/^[!-9;-~]+:[!-~]+$/, "must be a trigger key, written as key_id:secret.");

export const guildWorkspace = z.string().regex(/^\w[\w.-]*\/\w[\w.-]*$/, "must be written as owner/workspace.");

/** Null with no workspace: a key alone may be meant for another program. */
export function guildFromEnv(env: Environment): GuildSettings | null {
  const read = variableReader(env);
  const workspace = read("GUILD_WORKSPACE", guildWorkspace);
  if (!workspace) return null;
  const apiKey = read("GUILD_API_KEY", guildKey);
  if (!apiKey) throw new InputError("GUILD_API_KEY", null, "it is needed when GUILD_WORKSPACE is set.");
  return { apiKey, workspace, agent: read("GUILD_AGENT", z.string()), baseUrl: read("GUILD_BASE_URL", address) };
}
