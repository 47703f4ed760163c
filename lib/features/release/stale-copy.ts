import type { CallersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { isCurrent } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
import { attachedDocuments } from "@/lib/engine/workflow/graph";
import type { Queries } from "@/lib/store/database";
import { isConnected } from "@/lib/store/queries/agents";
import { documentHistory, inForce } from "@/lib/store/queries/documents";
import { findFailure } from "@/lib/store/queries/failures";
import { failedTurns } from "@/lib/store/queries/file-failures";
import { liveVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { storedCopy } from "./stored-copy";

/** `mayBeNewer`: Dograh's copy has changed, and nobody has yet taken it or turned it down. */
type StaleCopy = { agentId: string; copy: CallersCopy; ids: string[]; names: string[]; mayBeNewer: boolean };

/** Dograh's copies of the document that has a failure's right answer, where the failure's cause is one of them. */
export async function findStaleCopy(db: Queries, failureId: string): Promise<StaleCopy | null> {
  const failure = await findFailure(db, { id: failureId });
  if (failure?.cause.kind !== "source" || failure.resolved || !(await isConnected(db, failure.agentId))) return null;
  const { agentId, cause } = failure;
  const citation = (await failedTurns(db, { failureId }, { take: 1 }))[0]?.verdict.citation;
  if (citation?.source !== "knowledge") return null;
  const { name } = citation;
  // A tool can be the source too.
  if (![cause.source, ...cause.source.split(", ")].some((file) => isNamedAfter(file, name))) return null;
  const carried = attachedDocuments((await liveVersion(db, agentId)).workflow);
  const { dograhCopies } = await db.agent.findUniqueOrThrow({ where: { id: agentId }, select: { dograhCopies: true } });
  const named = stored("dograhCopies", dograhCopies).filter(
    (each) => carried.includes(each.id) && isNamedAfter(each.name, name),
  );
  const copy = named.length > 0 && (await storedCopy(db, agentId, name));
  if (!copy) return null;

  // Two folders may each have a file of this name.
  const others = inForce(await documentHistory(db, agentId)).filter((row) => row.name !== name);
  const stale = named.filter(
    ({ version }) => !isCurrent(version, copy) && !others.some((row) => row.version === version),
  );
  if (stale.length === 0) return null;
  const [ids, names] = [stale.map(({ id }) => id), stale.map((each) => each.name)];
  return { agentId, copy, ids, names, mayBeNewer: stale.some(({ isSettled }) => !isSettled) };
}

export type StaleCopyView = { offer: { document: string; mayBeNewer: boolean } | null };

export async function staleCopyView(db: Queries, { failureId }: { failureId: string }): Promise<StaleCopyView> {
  const stale = await findStaleCopy(db, failureId);
  return { offer: stale && { document: stale.copy.document, mayBeNewer: stale.mayBeNewer } };
}
