import type { Queries } from "@/lib/store/database";
import { findVersion, type Version } from "@/lib/store/queries/versions";

type Content = Pick<Version, "agentId" | "number" | "hash">;

export function versionBefore(db: Queries, { agentId, number }: Content): Promise<{ number: number; hash: string }> {
  return db.version.findFirstOrThrow({
    where: { agentId, number: { lt: number } },
    orderBy: { number: "desc" },
    select: { number: true, hash: true },
  });
}

async function nearestOther(db: Queries, version: Content, side: "lt" | "gt"): Promise<number | undefined> {
  const other = await db.version.findFirst({
    where: { agentId: version.agentId, number: { [side]: version.number }, hash: { not: version.hash } },
    orderBy: { number: side === "lt" ? "desc" : "asc" },
    select: { number: true },
  });
  return other?.number;
}

/** The change that callers hear. Publishing it again in Dograh, with a node moved or a new key, does not end it. */
export async function liveWatched(db: Queries, live: Version): Promise<Version | null> {
  const number = { gt: await nearestOther(db, live, "lt") };
  return findVersion(db, { agentId: live.agentId, number, watch: { isNot: null } });
}

export async function livePromotion(db: Queries, live: Version): Promise<Version | null> {
  const watched = await liveWatched(db, live);
  return watched?.release?.candidateId ? watched : null;
}

/** The ids of the versions with the content that a version replaced, and of those in which it has been live since. */
export async function versionsCompared(db: Queries, promotion: Content): Promise<{ old: string[]; next: string[] }> {
  const { agentId, number } = promotion;
  const idsOf = async (hash: string, range: { gte?: number; lt?: number }): Promise<string[]> =>
    (await db.version.findMany({ where: { agentId, hash, number: range }, select: { id: true } })).map(({ id }) => id);
  return {
    old: await idsOf((await versionBefore(db, promotion)).hash, { lt: number }),
    next: await idsOf(promotion.hash, { gte: number, lt: await nearestOther(db, promotion, "gt") }),
  };
}
