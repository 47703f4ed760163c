import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { patchesOf, promotedFixes, withCompanions } from "@/lib/store/queries/promotions";
import { stored } from "@/lib/store/stored/stored";
import { kept, type Pause } from "./kept";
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

/** `mended` are all the failures that it fixes, whether or not it is the first to. */
type Read = Omit<Released, "fixed"> & { patches: string[]; mended: string[] };

/** `read` holds each release by its version's id, and `live` the patches of each agent's live version. */
type History = {
  stamp: string;
  read: Map<string, Read>;
  live: Map<string, { number: number; patches: string[] }>;
  releases: Released[];
  fates: Map<string, "live" | "removed">;
};

/** Each version lists every fix so far, so a few already make a long read. */
const AT_ONCE = 50;

async function readReleases(db: Queries, known?: History["read"], pause?: Pause): Promise<History["read"]> {
  const read: History["read"] = new Map();
  const missing: string[] = [];
  for (const { versionId, candidateId } of await db.release.findMany({
    select: { versionId: true, candidateId: true },
  })) {
    const release = known?.get(versionId);
    // A release loses its patch when that is deleted.
    if (release && release.patches[0] === (candidateId ?? undefined)) read.set(versionId, release);
    else missing.push(versionId);
  }
  const version = { select: { agentId: true, number: true, createdAt: true, fixes: true } };
  for await (const ids of inBatches(missing, AT_ONCE)) {
    await pause?.();
    const rows = await db.release.findMany({
      where: { versionId: { in: ids } },
      select: { versionId: true, by: true, replacedFor: true, candidateId: true, companions: true, version },
    });
    for (const release of rows.flatMap((row) => withCompanions(row) ?? [])) {
      const { versionId, by, candidateId, replacedFor } = release;
      const { agentId, number, createdAt, fixes } = release.version;
      const promoted = promotedFixes({ fixes: stored("fixes", fixes), release }).map(({ failureId }) => failureId);
      read.set(versionId, {
        agentId,
        number,
        by,
        at: Number(createdAt),
        kind: candidateId || replacedFor ? "promotion" : "rollback",
        patches: patchesOf(release),
        mended: replacedFor ? [...promoted, replacedFor] : promoted,
      });
    }
  }
  return read;
}

async function readLive(db: Queries, known?: History["live"]): Promise<History["live"]> {
  const live: History["live"] = new Map();
  for (const { agentId, _max } of await db.version.groupBy({ by: ["agentId"], _max: { number: true } })) {
    const number = _max.number ?? 0;
    const same = known?.get(agentId);
    if (same?.number === number) live.set(agentId, same);
    else {
      const version = await db.version.findFirst({ where: { agentId, number }, select: { fixes: true } });
      const patches = stored("fixes", version?.fixes ?? "[]").map(({ candidateId }) => candidateId);
      live.set(agentId, { number, patches });
    }
  }
  return live;
}

function inOrder(read: Read[]): Released[] {
  const fixedBefore = new Set<string>();
  return read
    .toSorted((a, b) => a.at - b.at || a.number - b.number)
    .map(({ agentId, number, at, by, kind, mended }) => {
      const fixed = mended.filter((id) => !fixedBefore.has(id));
      for (const id of fixed) fixedBefore.add(id);
      return { agentId, number, by, fixed, at, kind };
    });
}

/** Versions never change, so each is read once, and they are listed again only when one has come or gone. */
export const releaseHistory = kept<History>(async (db, before, pause) => {
  const versions = await db.version.aggregate({ _count: true, _sum: { number: true } });
  const stamp = JSON.stringify([
    versions,
    await db.release.count(),
    await db.release.count({ where: { candidateId: null } }),
  ]);
  if (stamp === before?.stamp) return before;
  const read = await readReleases(db, before?.read, pause);
  const live = await readLive(db, before?.live);
  const fates: History["fates"] = new Map();
  for (const { patches } of read.values()) for (const id of patches) fates.set(id, "removed");
  for (const { patches } of live.values()) for (const id of patches) fates.set(id, "live");
  return { stamp, read, live, releases: inOrder([...read.values()]), fates };
});

/** All releases of the scope's agents, whatever their date, oldest first. */
export async function releasesOf(db: Queries, { names }: Scope): Promise<Released[]> {
  return (await releaseHistory.read(db)).releases.filter(({ agentId }) => names.has(agentId));
}
