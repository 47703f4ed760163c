import { THIS_MACHINE } from "@/lib/base/public-url";
import { GUILD_URL } from "@/lib/engine/gate/second-opinion/guild-settings";
import { endpointOf } from "@/lib/engine/models/endpoint/endpoint";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { JobSettings } from "./job-settings";

function outsideHost(url: string | null): string | null {
  const address = url ? new URL(url) : null;
  return address && !THIS_MACHINE.includes(address.hostname) ? address.host : null;
}

/** Where the models run. Null when that is this machine. */
export function modelHost({ models }: Pick<JobSettings, "models">): string | null {
  return usesEndpoint(models) ? outsideHost(endpointOf(models).baseUrl) : null;
}

export function secondOpinionHost(settings: JobSettings): string | null {
  const guild = settings.guild?.();
  return guild ? outsideHost(guild.baseUrl || GUILD_URL) : null;
}
