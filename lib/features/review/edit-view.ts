import type { Outcome } from "@/lib/engine/gate/evidence";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import { nodeNamesOf } from "@/lib/engine/workflow/graph";
import { type Edit, findRemoval, type Removal } from "@/lib/features/repair/edits";
import { withAttachedNames } from "@/lib/features/shared/attached-names";
import type { Queries } from "@/lib/store/database";
import type { Candidate } from "@/lib/store/generated/client";
import { changesSince, staleReason } from "@/lib/store/queries/changes-since";
import { liveVersion } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import { type ReplayedView, resultsOf, type Setting } from "./candidate-view";
import { type RepairView, repairView } from "./repair-view";

const EDITS_LISTED = 10;

export type EditRow = {
  id: string;
  file: string;
  createdAt: string;
  outcome: Outcome | null;
  running: boolean;
  outdated: boolean;
  /** The version that was released on the strength of it. */
  releasedIn: number | null;
};

export type EditView = {
  agent: { id: string; name: string; live: number };
  nodeNames: Record<string, string>;
  replay: RepairView;
  draft: Edit["draft"] | null;
  removal: Removal | null;
};

export async function editRows(db: Queries, agentId: string): Promise<EditRow[]> {
  const candidates = { select: { body: true, outcome: true } };
  const repairs = await db.repair.findMany({
    where: { failureId: null, baseVersion: { agentId } },
    orderBy: { createdAt: "desc" },
    take: EDITS_LISTED,
    include: { job: true, baseVersion: { select: { hash: true } }, generations: { select: { candidates } } },
  });
  const rows = repairs.flatMap((repair) =>
    repair.generations.flatMap(({ candidates }) => candidates.map((row) => ({ ...row, repair }))),
  );
  const { hash } = await liveVersion(db, agentId);
  const releases = await db.release.findMany({
    where: { version: { agentId }, editId: { in: repairs.map(({ id }) => id) } },
    select: { editId: true, version: { select: { number: true } } },
    orderBy: { version: { number: "desc" } },
  });
  const edits = rows.map(async ({ body, outcome, repair }) => ({
    id: repair.id,
    file: stored("edit", body).file,
    createdAt: repair.createdAt.toISOString(),
    outcome,
    running: isActive(repair.job),
    releasedIn: releases.find(({ editId }) => editId === repair.id)?.version.number ?? null,
    outdated: repair.baseVersion.hash !== hash || staleReason(await changesSince(db, repair.id)) !== null,
  }));
  return Promise.all(edits);
}

export async function editView(db: Queries, { id }: { id: string }): Promise<EditView | null> {
  const version = await db.version.findFirst({ where: { repairs: { some: { id, failureId: null } } } });
  if (!version) return null;
  const live = await liveVersion(db, version.agentId);
  const nodeNames: EditView["nodeNames"] = {};
  let draft: EditView["draft"] = null;
  async function columnOf(_: Queries, row: Candidate, { base, tallies }: Setting): Promise<ReplayedView> {
    const { file, workflow, ...edit } = stored("edit", row.body);
    draft = edit.draft ?? null;
    Object.assign(nodeNames, nodeNamesOf(workflow, base.workflow));
    const changes = await withAttachedNames(db, base, undefined, diffWorkflows(base.workflow, workflow));
    return { ...resultsOf(row, tallies), title: file, changes };
  }
  const replay = await repairView(db, id, live, columnOf);
  const agent = { id: live.agentId, name: live.agentName, live: live.number };
  return {
    agent,
    nodeNames,
    replay,
    draft,
    removal: await findRemoval(db, id),
  };
}
