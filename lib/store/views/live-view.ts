import type { Queries } from "../database";

export type LiveView = {
  agentId: string;
  number: number;
  restores: number | null;
  connected: boolean;
  readOnly: boolean;
  /** The version that Roll back would restore. */
  rollbackTo: number | null;
};

type Step = { number: number; hash: string; release: { restores: number | null } | null };

/** The content before the live one's. Content that was rolled back is passed over, so two clicks never bring it back. */
function rollbackTarget([live, ...older]: Step[]): number | null {
  let before = live?.release?.restores ?? Number.POSITIVE_INFINITY;
  for (const { number, hash, release } of older) {
    if (number > before) continue;
    if (number < before && hash !== live?.hash) return number;
    before = release?.restores ?? before;
  }
  return null;
}

export async function liveView(db: Queries, { agentId }: { agentId: string }): Promise<LiveView | null> {
  const versions = await db.version.findMany({
    where: { agentId },
    orderBy: { number: "desc" },
    select: { number: true, hash: true, release: { select: { restores: true } } },
  });
  const [live] = versions;
  if (!live) return null;
  const link = await db.dograhLink.findUnique({
    where: { agentId },
    select: { connection: { select: { readOnly: true } } },
  });
  return {
    agentId,
    number: live.number,
    restores: live.release?.restores ?? null,
    connected: link !== null,
    readOnly: link?.connection.readOnly ?? false,
    rollbackTo: rollbackTarget(versions),
  };
}
