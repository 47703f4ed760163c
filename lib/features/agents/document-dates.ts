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

/** A replacement under another name is two rows, which are dated together: the removal, and then the new file. */
function rowsOf(history: DocumentVersion[], row: DocumentVersion): [DocumentVersion, ...DocumentVersion[]] {
  const removal = history.find(({ id }) => id === row.replaces) ?? row;
  return [removal, ...history.filter(({ replaces }) => replaces === removal.id)];
}

function versionsBefore(history: DocumentVersion[], row: DocumentVersion): DocumentVersion[] {
  const [first] = rowsOf(history, row);
  return history.filter(({ name, number }) => name === first.name && number < first.number);
}

/** The date of the version that this one would correct. */
function dateBefore(history: DocumentVersion[], row: DocumentVersion): Since {
  const isBegun = (each: DocumentVersion): boolean =>
    !isScheduled(each) || Number(each.validFrom) === Number(row.validFrom);
  return versionsBefore(history, row).findLast(isBegun)?.validFrom ?? null;
}

export const isFirst = (history: DocumentVersion[], row: DocumentVersion): boolean =>
  versionsBefore(history, row).length === 0;

/** A first version is one when its facts were already true. */
export function isCorrection(history: DocumentVersion[], row: DocumentVersion): boolean {
  return Number(row.validFrom) === Number(dateBefore(history, row));
}

/** Moves a version's start, with the later corrections of it. Answers with the earlier of the two dates, if they differ. */
export async function redate(
  tx: Queries,
  history: DocumentVersion[],
  row: DocumentVersion,
  since: Since,
): Promise<Since[]> {
  const validFrom = since ?? dateBefore(history, row);
  if (Number(validFrom) === Number(row.validFrom)) return [];
  const moved = rowsOf(history, row).flatMap(({ name, number }) =>
    history.filter(
      (each) => each.name === name && each.number >= number && Number(each.validFrom) === Number(row.validFrom),
    ),
  );
  const ids = moved.flatMap((each) => rowsOf(history, each).map(({ id }) => id));
  await tx.document.updateMany({ where: { id: { in: ids } }, data: { validFrom } });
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
    const starts = await redate(tx, history, row, since);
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
    await tx.document.deleteMany({ where: { id: { in: rowsOf(history, row).map(({ id }) => id) } } });
    return [row.validFrom];
  });
}
