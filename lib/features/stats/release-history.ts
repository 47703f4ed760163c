import type { Queries } from "@/lib/store/database";
import { patchesOf, promotedFixes, withCompanions } from "@/lib/store/queries/promotions";
import { stored } from "@/lib/store/stored/stored";
import { kept } from "./kept";
import type { Scope } from "./scope";

/** Taking one fix out counts as a rollback. `fixed` are the failures that a promotion is the first to fix. */
export type Released = {
  agentId: string;
  number: number;
  at: number;
  by: string;
  kind: "promotion" | "rollback";
  fixed: string[];
};

type History = { stamp: string; releases: Released[]; fates: Map<string, "live" | "removed"> };

async function readReleases(db: Queries): Promise<Omit<History, "stamp">> {
  const version = { select: { agentId: true, number: true, createdAt: true, fixes: true } };
  const found = await db.release.findMany({
    select: { by: true, replacedFor: true, candidateId: true, companions: true, version },
  });
  const rows = found.flatMap((row) => withCompanions(row) ?? []);
  const fates: History["fates"] = new Map(rows.flatMap(patchesOf).map((id) => [id, "removed"]));
  for (const { agentId, _max } of await db.version.groupBy({ by: ["agentId"], _max: { number: true } })) {
    const live = await db.version.findFirst({ where: { agentId, number: _max.number ?? 0 }, select: { fixes: true } });
    for (const { candidateId } of stored("fixes", live?.fixes ?? "[]")) fates.set(candidateId, "live");
  }
  const fixedBefore = new Set<string>();
  const releases = rows
    .sort((a, b) => Number(a.version.createdAt) - Number(b.version.createdAt) || a.version.number - b.version.number)
    .map((release): Released => {
      const { agentId, number, createdAt, fixes } = release.version;
      const mended = promotedFixes({ fixes: stored("fixes", fixes), release }).map(({ failureId }) => failureId);
      const fixed = [...mended, ...(release.replacedFor ? [release.replacedFor] : [])].filter(
        (id) => !fixedBefore.has(id),
      );
      for (const id of fixed) fixedBefore.add(id);
      const kind = release.candidateId || release.replacedFor ? "promotion" : "rollback";
      return { agentId, number, by: release.by, fixed, at: Number(createdAt), kind };
    });
  return { releases, fates };
}

/** Versions never change, so they are read again only when one has come or gone. */
export const releaseHistory = kept<History>(async (db, before) => {
  const versions = await db.version.aggregate({ _count: true, _sum: { number: true } });
  const stamp = JSON.stringify([
    versions,
    await db.release.count(),
    await db.release.count({ where: { candidateId: null } }),
  ]);
  return stamp === before?.stamp ? before : { stamp, ...(await readReleases(db)) };
});

/** All releases of the scope's agents, whatever their date, oldest first. */
export async function releasesOf(db: Queries, { names }: Scope): Promise<Released[]> {
  return (await releaseHistory(db)).releases.filter(({ agentId }) => names.has(agentId));
}
