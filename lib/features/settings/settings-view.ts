import { sensoFromEnv } from "@/lib/engine/check/senso/settings";
import { guildFromEnv } from "@/lib/engine/gate/second-opinion/guild-settings";
import { findOldModel } from "@/lib/engine/models/built-in/old-model";
import { modelSettingsFromEnv, usesEndpoint } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import type { Queries } from "@/lib/store/database";
import { sampleIds } from "@/lib/store/queries/examples";
import type { Limits } from "@/lib/store/settings/limits";
import { connectionOf, readSettings, type Settings } from "@/lib/store/settings/settings";
import { spentBy, todaysAccount } from "@/lib/store/settings/spend";
import { stored } from "@/lib/store/stored/stored";

type KeySource = "saved" | "environment" | null;

export type SettingsView = Omit<Settings, `sealed${string}` | "limits"> & {
  hasKey: boolean;
  sensoKey: KeySource;
  guildKey: KeySource;
  hasIndexKey: boolean;
  /** The index that applies while none is saved. */
  defaultIndex: string;
  inUse: "saved" | "environment" | "built_in";
  /** The size of the file of a built-in model that nothing uses any more. */
  oldModelBytes: number | null;
  limits: Limits;
  hasExamples: boolean;
  /** The failure that estimates are made for: the latest that a patch could fix. */
  typical: { id: string; agent: { name: string } } | null;
  spentToday: Record<"day" | "checking", Spend>;
};

export async function settingsView(db: Queries): Promise<SettingsView> {
  const { sealedKey, sealedSensoKey, sealedGuildKey, sealedIndexKey, limits, ...saved } = await readSettings(db);
  const environment = modelSettingsFromEnv(process.env);
  const fallback = usesEndpoint(environment) ? "environment" : "built_in";
  return {
    ...saved,
    hasKey: sealedKey !== null,
    hasIndexKey: sealedIndexKey !== null,
    defaultIndex: process.env.REGRAFT_INDEX?.trim().toLowerCase() || "embedded",
    sensoKey: sealedSensoKey ? "saved" : sensoFromEnv(process.env) && "environment",
    guildKey: sealedGuildKey ? "saved" : guildFromEnv(process.env) && "environment",
    inUse: usesEndpoint(connectionOf(saved)) ? "saved" : fallback,
    oldModelBytes: (await findOldModel(environment))?.bytes ?? null,
    limits: stored("limits", limits),
    hasExamples: (await sampleIds(db)).length > 0,
    typical: await db.failure.findFirst({
      where: { callCount: { gt: 0 }, NOT: { key: { startsWith: "source/" } } },
      orderBy: [{ lastSeen: "desc" }, { id: "asc" }],
      select: { id: true, agent: { select: { name: true } } },
    }),
    spentToday: {
      day: await spentBy(db, todaysAccount("day")),
      checking: await spentBy(db, todaysAccount("checking")),
    },
  };
}
