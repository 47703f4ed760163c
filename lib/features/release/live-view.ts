import { sameConversation } from "@/lib/dograh/compare";
import { diffWorkflows, type FieldChange } from "@/lib/engine/workflow/diff";
import { exportWorkflow } from "@/lib/engine/workflow/export-workflow";
import type { Queries } from "@/lib/store/database";
import { findVersion, fixesMissingFrom, sameWorkflow, type Version } from "@/lib/store/queries/versions";
import type { DraftGapView } from "./draft-gap-view";
import { draftGapView } from "./draft-gap-view";

/** A release to Dograh that is unfinished, or that ended with something to say. */
export type ReleaseProblem = { id: string; problem: string; isOpen: boolean; holdsDraft: boolean };

export type LiveView = {
  agentId: string;
  agentName: string;
  number: number;
  /** Set when Regraft released it. `failureIds` are those whose fixes it added or removed. */
  release: { restores: number | null; failureIds: string[] } | null;
  connected: boolean;
  /** It was never published in Dograh. */
  isFile: boolean;
  readOnly: boolean;
  hasDraft: boolean;
  /** The releases that publishing the draft would undo. */
  draftGap: DraftGapView | null;
  /** What Roll back would restore, and the places that it would change. */
  rollback: { to: number; places: string[] } | null;
  /** What the live version's file leaves out. */
  reenter: string[];
  problems: ReleaseProblem[];
};

const STEPS_AT_ONCE = 20;

/** The contents before the live one's. One that was rolled back is passed over, so two clicks never bring it back. */
async function* earlierContents(db: Queries, live: Version): AsyncGenerator<number> {
  let before = live.release?.restores ?? live.number;
  for (let below: number | undefined = live.number; below !== undefined; ) {
    const steps: { number: number; hash: string; release: { restores: number | null } | null }[] =
      await db.version.findMany({
        where: { agentId: live.agentId, number: { lt: below, lte: before } },
        orderBy: { number: "desc" },
        take: STEPS_AT_ONCE,
        select: { number: true, hash: true, release: { select: { restores: true } } },
      });
    for (const { number, hash, release } of steps) {
      if (number > before) continue;
      if (number < before && !sameWorkflow({ hash }, live)) yield number;
      before = release?.restores ?? before;
    }
    below = steps[STEPS_AT_ONCE - 1]?.number;
  }
}

/** A connected agent keeps today's integrations, so going back to a version that differs only in those does nothing. */
async function rollbackTarget(db: Queries, live: Version, connected: boolean): Promise<Version | null> {
  for await (const number of earlierContents(db, live)) {
    const target = await findVersion(db, { agentId: live.agentId, number });
    if (target && !(connected && sameConversation(target.workflow, live.workflow))) return target;
  }
  return null;
}

export function placesIn(changes: FieldChange[]): string[] {
  return [...new Set(changes.map(({ title }) => title))];
}

async function problemsOf(db: Queries, agentId: string): Promise<ReleaseProblem[]> {
  const rows = await db.releaseIntent.findMany({
    where: { agentId, problem: { not: null } },
    select: { id: true, problem: true, openFor: true, sealedDraft: true },
    orderBy: { createdAt: "desc" },
  });
  return rows.map(({ id, problem, openFor, sealedDraft }) => ({
    id,
    problem: problem ?? "",
    isOpen: openFor !== null,
    holdsDraft: sealedDraft !== null,
  }));
}

export async function liveView(db: Queries, { agentId }: { agentId: string }): Promise<LiveView | null> {
  const live = await findVersion(db, { agentId });
  if (!live) return null;
  const previous = live.release && (await findVersion(db, { agentId, number: { lt: live.number } }));
  const held = previous?.fixes ?? [];
  const moved = [...fixesMissingFrom(held, live.fixes), ...fixesMissingFrom(live.fixes, held)];
  const link = await db.dograhLink.findUnique({
    where: { agentId },
    select: { hasDraft: true, draftGap: true, connection: { select: { readOnly: true } } },
  });
  const target = await rollbackTarget(db, live, link !== null);
  return {
    agentId,
    agentName: live.agentName,
    number: live.number,
    release: live.release && { restores: live.release.restores, failureIds: moved.map(({ failureId }) => failureId) },
    connected: link !== null,
    isFile: (await db.version.count({ where: { id: live.id, dograhId: null } })) > 0,
    readOnly: link?.connection.readOnly ?? false,
    hasDraft: link?.hasDraft ?? false,
    draftGap: await draftGapView(db, agentId, link?.draftGap ?? null),
    rollback: target && { to: target.number, places: placesIn(diffWorkflows(live.workflow, target.workflow)) },
    reenter: link ? [] : exportWorkflow(live.agentName, live.workflow).reenter,
    problems: await problemsOf(db, agentId),
  };
}
