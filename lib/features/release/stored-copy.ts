import { required } from "@/lib/base/invariant";
import type { CallersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { callersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import type { KnowledgeDocument } from "@/lib/engine/knowledge/knowledge";
import { knowledgeOf } from "@/lib/features/shared/stored-knowledge";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { documentHistory, filesOf, inForce } from "@/lib/store/queries/documents";

/** A failure's page asks every few seconds, and a long table takes seconds to write out. */
const made = new WeakMap<KnowledgeDocument, CallersCopy>();

/** What would go to Dograh of one of today's documents, with people's choices applied. Null when there is no such one. */
export async function storedCopy(db: Queries, agentId: string, name: string): Promise<CallersCopy | null> {
  const today = inForce(await documentHistory(db, agentId));
  const rows = today.filter((row) => row.name === name);
  if (rows.length === 0) return null;
  const { documents } = await knowledgeOf(db, today, (await setupOf(db, agentId)).choices);
  const document = required(
    documents.find((each) => each.name === name),
    "the document",
  );
  const copy = made.get(document) ?? callersCopy(required((await filesOf(db, rows))[0], "its file"), document);
  made.set(document, copy);
  return copy;
}
