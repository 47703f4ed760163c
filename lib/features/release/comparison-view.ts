import { redactDefinition } from "@/lib/dograh/secrets/redact";
import { isWorkflow } from "@/lib/dograh/versions";
import { diffWorkflows, type FieldChange } from "@/lib/engine/workflow/diff";
import { withAttachedNames } from "@/lib/features/shared/attached-names";
import type { Keys, Queries } from "@/lib/store/database";
import { findVersion, fixesMissingFrom, sameWorkflow } from "@/lib/store/queries/versions";
import { savedDraft } from "./saved-draft";

export type ComparisonView = {
  from: number;
  to: number;
  changes: FieldChange[];
  /** False when they differ in something that `changes` leaves out, such as a webhook. */
  isSame: boolean;
  /** A rollback from the one to the other would change nothing. */
  isSameWorkflow: boolean;
  /** The failures whose fixes `from` holds and `to` does not. */
  fixesLost: { id: string; title: string }[];
};

type Pair = { agentId: string; from: number; to: number };

export async function comparisonView(db: Queries, { agentId, from, to }: Pair): Promise<ComparisonView | null> {
  const [before, after] = await Promise.all([from, to].map((number) => findVersion(db, { agentId, number })));
  if (!before || !after) return null;
  const lost = fixesMissingFrom(after.fixes, before.fixes).map(({ failureId }) => failureId);
  return {
    from,
    to,
    changes: await withAttachedNames(db, after, undefined, diffWorkflows(before.workflow, after.workflow)),
    isSame: before.hash === after.hash,
    isSameWorkflow: sameWorkflow(before, after),
    fixesLost: await db.failure.findMany({
      where: { id: { in: lost } },
      select: { id: true, title: true },
      orderBy: { title: "asc" },
    }),
  };
}

/** What a draft that a release set aside had changed, from the version that was live then. Null once it is gone. */
export async function savedDraftView(
  keys: Keys,
  { agentId, intentId }: { agentId: string; intentId: string },
): Promise<{ changes: FieldChange[] | null }> {
  const intent = await keys.db.releaseIntent.findFirst({
    where: { id: intentId, agentId },
    select: { expected: true },
  });
  const base = intent && (await findVersion(keys.db, { agentId, number: intent.expected }));
  const draft = base && (await savedDraft(keys, intentId).load());
  if (!base || !draft) return { changes: null };
  const workflow = redactDefinition(draft.workflow_json);
  return { changes: isWorkflow(workflow) ? diffWorkflows(base.workflow, workflow) : [] };
}
