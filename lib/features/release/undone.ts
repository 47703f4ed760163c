import type { Queries } from "@/lib/store/database";
import { agentName } from "@/lib/store/queries/agents";
import { AUTOMATION, audit } from "@/lib/store/queries/audit";
import type { Fix, NewVersion } from "@/lib/store/queries/versions";
import { findVersion, fixesLost, fixesMissingFrom } from "@/lib/store/queries/versions";

/**
 * The fixes that a version which was published in Dograh took from the one before it, but for any that was not wanted.
 */
async function undoneBy(db: Queries, held: Fix[], { fixes }: NewVersion): Promise<Fix[]> {
  const lost = fixesLost(held, fixes);
  const unwanted = await db.candidate.findMany({
    where: { id: { in: lost.map(({ candidateId }) => candidateId) }, rolledBackIn: { not: null } },
    select: { id: true },
  });
  return lost.filter(({ candidateId }) => !unwanted.some(({ id }) => id === candidateId));
}

/** Marks and announces the fixes that a version drops with nobody having asked Regraft for that. */
export async function noteUndone(
  tx: Queries,
  previous: { fixes: Fix[] } | null,
  next: NewVersion,
  isRelease: boolean,
): Promise<void> {
  const { number, fixes } = next;
  const gained = fixesMissingFrom(previous?.fixes ?? [], fixes).map(({ candidateId }) => candidateId);
  await tx.candidate.updateMany({ where: { id: { in: gained } }, data: { undoneIn: null } });
  const undone = previous && !isRelease ? await undoneBy(tx, previous.fixes, next) : [];
  if (undone.length === 0) return;

  const id = { in: undone.map(({ candidateId }) => candidateId) };
  await tx.candidate.updateMany({ where: { id }, data: { undoneIn: number } });
  await announceUndone(
    tx,
    next,
    undone.map(({ failureId }) => failureId),
  );
}

export async function announceUndone(
  tx: Queries,
  { agentId, number }: NewVersion,
  failureIds: string[],
): Promise<void> {
  const previous = await findVersion(tx, { agentId, number: { lt: number } });
  const where = { id: { in: failureIds } };
  await tx.failure.updateMany({ where, data: { undoneIn: number } });
  const failures = await tx.failure.findMany({ where, select: { title: true }, orderBy: { title: "asc" } });
  const titles = new Intl.ListFormat("en").format(failures.map(({ title }) => `“${title}”`));
  const what = failures.length > 1 ? `fixes for ${titles} were` : `fix for ${titles} was`;
  await audit(tx, {
    kind: "undone",
    agentId,
    by: AUTOMATION,
    summary: `${await agentName(tx, agentId)}: the ${what} undone by v${number}, which was published in Dograh.`,
    path: `/agents/${agentId}/versions?from=${previous?.number}&to=${number}`,
    evidence: { version: number, replaces: previous?.number ?? null, failuresReopened: failures.length },
  });
}
