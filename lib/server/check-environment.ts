import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@/lib/base/input-error";
import { PACKAGE_ROOT } from "@/lib/base/package-root";
import { publicUrl } from "@/lib/base/public-url";
import { sensoFromEnv } from "@/lib/engine/check/senso/settings";
import { guildFromEnv } from "@/lib/engine/gate/second-opinion/guild-settings";
import { indexSettingsFromEnv } from "@/lib/engine/memory/indexes/open-index";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { trustedProxies } from "./http/client-address";

/** A bad setting in the environment is reported at the start, not at the first repair. */
export function checkEnvironment(): void {
  modelSettingsFromEnv(process.env);
  publicUrl();
  trustedProxies();
  sensoFromEnv(process.env);
  guildFromEnv(process.env);
  indexSettingsFromEnv(process.env);
}

export function requireBuilt(): void {
  if (!existsSync(join(PACKAGE_ROOT, ".next/BUILD_ID")))
    throw new InputError(PACKAGE_ROOT, null, "the dashboard is not built. Run `npm run build` there.");
}
