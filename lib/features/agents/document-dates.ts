import { Refusal } from "@/lib/base/refusal";
import { startCheck } from "@/lib/features/calls/start-check";
import type { Database, Queries } from "@/lib/store/database";
import { reviseAgent, setupOf } from "@/lib/store/queries/agents";
import { audit } from "@/lib/store/queries/audit";
import { markDue } from "@/lib/store/queries/calls";
import { type DocumentVersion, documentHistory, isScheduled } from "@/lib/store/queries/documents";

/** When the facts changed, or will. Null when they did not, and the documents were only wrong or missing. */
export type Since = Date | null;

export type KnowledgeChange = { changed: number; rechecks: number };

/** `write` answers with the time from which each of its changes holds. The calls since then are checked again. */
export async function changeHistory(
  db: Database,
  agentId: string,
  write: (tx: Queries, history: DocumentVersion[]) => Promise<Since[]>,
): Promise<KnowledgeChange> {
  const result = await db.$transaction(async (tx) => {
    await setupOf(tx, agentId);
    const starts = await write(tx, await documentHistory(tx, agentId));
    const earliest = Math.min(...starts.map(Number));
    if (earliest > Date.now()) return { changed: starts.length, rechecks: 0 };
    await reviseAgent(tx, agentId);
    return { changed: starts.length, rechecks: await markDue(tx, agentId, new Date(earliest)) };
  });
  if (result.rechecks > 0) await startCheck(db, agentId);
  return result;
}

/** The date of the version that this one would correct. */
function dateBefore(versions: DocumentVersion[], row: DocumentVersion): Since {
  const earlier = versions.filter(({ number }) => number < row.number);
  return (
    earlier.findLast((each) => !isScheduled(each) || Number(each.validFrom) === Number(row.validFrom))?.validFrom ??
    null
  );
}

/** `versions` are those of its document. A first version is one when its facts were already true. */
export function isCorrection(versions: DocumentVersion[], row: DocumentVersion): boolean {
  return Number(row.validFrom) === Number(dateBefore(versions, row));
}

/** Moves a version's start, with the later corrections of it. Answers with the earlier of the two dates, if they differ. */
export async function redate(
  tx: Queries,
  versions: DocumentVersion[],
  row: DocumentVersion,
  since: Since,
): Promise<Since[]> {
  const validFrom = since ?? dateBefore(versions, row);
  if (Number(validFrom) === Number(row.validFrom)) return [];
  const moved = versions.filter(
    (each) => each.number >= row.number && Number(each.validFrom) === Number(row.validFrom),
  );
  await tx.document.updateMany({ where: { id: { in: moved.map(({ id }) => id) } }, data: { validFrom } });
  return [Number(validFrom) < Number(row.validFrom) ? validFrom : row.validFrom];
}

type Named = { agentId: string; documentId: number };

function versionIn(history: DocumentVersion[], id: number): DocumentVersion {
  const row = history.find((each) => each.id === id);
  if (!row) throw new Refusal("This version no longer exists.");
  return row;
}

/** Changes why a version was made, and from when it applies. */
export function editVersion(
  db: Database,
  { agentId, documentId }: Named,
  since: Since,
  by: string,
): Promise<KnowledgeChange> {
  return changeHistory(db, agentId, async (tx, history) => {
    const row = versionIn(history, documentId);
    const starts = await redate(
      tx,
      history.filter(({ name }) => name === row.name),
      row,
      since,
    );
    const summary = `Version ${row.number} of ${row.name} ${since ? `now applies from ${since.toISOString()}` : "now corrects what came before it"}.`;
    if (starts.length > 0)
      await audit(tx, { kind: "correction", agentId, by, summary, path: `/agents/${agentId}/knowledge` });
    return starts;
  });
}

/** Only a version whose day has not come can go, since no call was checked against it. */
export function withdrawVersion(db: Database, { agentId, documentId }: Named): Promise<KnowledgeChange> {
  return changeHistory(db, agentId, async (tx, history) => {
    const row = versionIn(history, documentId);
    if (!isScheduled(row)) throw new Refusal("This version has begun to apply. Replace it, or change its date.");
    await tx.document.delete({ where: { id: row.id } });
    return [row.validFrom];
  });
}
