import { basename } from "node:path";
import type { Call } from "@/lib/engine/calls/call";
import { BUILT_IN_MODEL } from "@/lib/engine/models/built-in/model-source";
import { endpointOf } from "@/lib/engine/models/endpoint/endpoint";
import { knownName } from "@/lib/engine/models/providers";
import { type ModelSettings, modelNameOf, modelSettingsFromEnv, usesEndpoint } from "@/lib/engine/models/settings";
import type { Queries } from "@/lib/store/database";
import { connectionOf, readSettings } from "@/lib/store/settings/settings";
import { newestRealCalls } from "./calls";

export async function settingsInForce(db: Queries): Promise<ModelSettings> {
  const saved = connectionOf(await readSettings(db));
  return usesEndpoint(saved) ? saved : modelSettingsFromEnv(process.env);
}

/** The name of the model that plays an agent whose newest real call this is. */
export function modelPlaying(settings: ModelSettings, newest?: Call | null): string {
  return fixedAgentModel(settings) ?? fixedAgentModel({ ...settings, recordedModel: newest?.model }) ?? "no model";
}

/** For each of these agents, under a job's settings or else today's. */
export async function agentModelsOf(
  db: Queries,
  agentIds: string[],
  given?: ModelSettings,
): Promise<(agentId: string) => string> {
  const settings = given ?? (await settingsInForce(db));
  const newest = fixedAgentModel(settings) ? null : await newestRealCalls(db, agentIds);
  return (agentId) => modelPlaying(settings, newest?.get(agentId));
}

export async function agentModelOf(db: Queries, agentId: string, given?: ModelSettings): Promise<string> {
  return (await agentModelsOf(db, [agentId], given))(agentId);
}

/** The model that plays every agent, unless each is played by its own. */
export function fixedAgentModel(settings: ModelSettings): string | undefined {
  if (!usesEndpoint(settings)) return settings.localModel ? basename(settings.localModel) : BUILT_IN_MODEL.name;
  const name = modelNameOf(settings, "agent");
  return name && knownName(name, endpointOf(settings).provider);
}
