import { modelSettings } from "@/lib/server/job-settings";
import type { Keys } from "@/lib/server/keys";
import { modelHost } from "@/lib/server/outside-services";
import { fixedAgentModel } from "@/lib/store/agent-model";

/** `name` is null while each agent is played by the model that its runs name. `host` is null for this machine. */
export type ReplayModelView = { name: string | null; host: string | null };

export async function replayModelView(keys: Keys): Promise<ReplayModelView> {
  const settings = await modelSettings(keys);
  return { name: fixedAgentModel(settings.models) ?? null, host: modelHost(settings) };
}
