import { guildFromEnv } from "@/lib/gate/second-opinion/guild-settings";
import { indexSettingsFromEnv } from "@/lib/memory/indexes/open-index";
import { modelSettingsFromEnv } from "@/lib/models/settings";
import { sensoFromEnv } from "@/lib/oracle/senso/settings";
import { trustedProxies } from "./http/trusted-proxies";
import { publicUrl } from "./public-url";

/** A bad setting in the environment is reported at the start, not at the first repair. */
export function checkEnvironment(): void {
  modelSettingsFromEnv(process.env);
  publicUrl();
  trustedProxies();
  sensoFromEnv(process.env);
  guildFromEnv(process.env);
  indexSettingsFromEnv(process.env);
}
