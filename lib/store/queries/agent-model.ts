import { basename } from "node:path";
import { BUILT_IN_MODEL } from "@/lib/engine/models/built-in/model-source";
import { endpointOf } from "@/lib/engine/models/endpoint/endpoint";
import { knownName } from "@/lib/engine/models/providers";
import { type ModelSettings, modelNameOf, modelSettingsFromEnv, usesEndpoint } from "@/lib/engine/models/settings";
import type { Queries } from "@/lib/store/database";
import { connectionOf, readSettings } from "@/lib/store/settings/settings";
import { newestCallModel } from "./calls";

export async function settingsInForce(db: Queries): Promise<ModelSettings> {
  const saved = connectionOf(await readSettings(db));
  return usesEndpoint(saved) ? saved : modelSettingsFromEnv(process.env);
}

/** The name of the model that plays an agent, under a job's settings or else today's. */
export async function agentModelOf(db: Queries, agentId: string, given?: ModelSettings): Promise<string> {
  const settings = given ?? (await settingsInForce(db));
  const named = fixedAgentModel(settings);
  return named ?? fixedAgentModel({ ...settings, recordedModel: await newestCallModel(db, agentId) }) ?? "no model";
}

/** The model that plays every agent, unless each is played by its own. */
export function fixedAgentModel(settings: ModelSettings): string | undefined {
  if (!usesEndpoint(settings)) return settings.localModel ? basename(settings.localModel) : BUILT_IN_MODEL.name;
  const name = modelNameOf(settings, "agent");
  return name && knownName(name, endpointOf(settings).provider);
}
