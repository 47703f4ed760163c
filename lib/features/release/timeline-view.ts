import { diffWorkflows } from "@/lib/engine/workflow/diff";
import { type EditRow, editRows } from "@/lib/features/review/edit-view";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { RATED } from "@/lib/store/queries/call-counts";
import type { CallCount } from "@/lib/store/queries/labels/count-labels";
import { totalsOf } from "@/lib/store/queries/labels/count-labels";
import { goalLabel } from "@/lib/store/queries/labels/label-keys";
import { promotedFixes, withCompanions } from "@/lib/store/queries/promotions";
import { findVersion, fixesLost, sameWorkflow } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { placesIn } from "./live-view";
import type { VersionFix } from "./version-fixes";
import { fixDescriber } from "./version-fixes";
import { type WatchView, watchesOf } from "./watch-view";

export type TimelineRow = {
  number: number;
  createdAt: string;
  isFile: boolean;
  /** Null for a version that was imported, or published in Dograh. */
  release: {
    by: string;
    automatic: boolean;
    why: string;
    reproduced: boolean;
    restores: number | null;
    editId: string | null;
    replacedFor: string | null;
  } | null;
  promoted: VersionFix[];
  /** The fixes that it dropped, where it was published in Dograh. */
  undid: VersionFix[];
  /** The version before it, and the nodes and routes that differ from that one. */
  previous: { number: number; places: string[] } | null;
  equalsLive: boolean;
  /** Real calls that ran on it. */
  calls: { wrong: number; checked: number };
  /** How those calls did on the agent's main goal. */
  goal: { name: string; met: CallCount; missed: CallCount } | null;
  watch: WatchView | null;
};

/** The live version heads `rows` on every page. */
export type TimelineView = {
  agentId: string;
  numbers: number[];
  rows: TimelineRow[];
  paging: Paging;
  edits: EditRow[];
};

export async function timelineView(db: Queries, params: { id: string; page: number }): Promise<TimelineView | null> {
  const { id: agentId } = params;
  const live = await findVersion(db, { agentId });
  if (!live) return null;
  const listed = await db.version.findMany({
    where: { agentId, number: { lte: live.number } },
    orderBy: { number: "desc" },
    select: { number: true },
  });
  const numbers = listed.map(({ number }) => number);
  const { paging, window } = pageOf(params.page, numbers.length);
  const onPage = (more: number): number[] => numbers.slice(window.skip, window.skip + window.take + more);
  const shown = new Set([live.number, ...onPage(0)]);

  const versions = await db.version.findMany({
    where: { agentId, number: { in: [...numbers.slice(0, 2), ...onPage(1)] } },
    orderBy: { number: "desc" },
    include: { release: { include: { companions: true } } },
  });
  const ids = versions.map(({ id }) => id);
  const workflows = versions.map(({ definition }) => stored("workflow", definition));
  const held = versions.map(({ fixes }) => stored("fixes", fixes));
  const moves = versions.map(({ release }, index) => {
    const fixes = held[index] ?? [];
    const undid = release ? [] : fixesLost(held[index + 1] ?? [], fixes);
    return { promoted: promotedFixes({ fixes, release: withCompanions(release) }), undid };
  });
  const describe = await fixDescriber(
    db,
    moves.flatMap(({ promoted, undid }) => [...promoted, ...undid]),
    live,
  );
  const watches = await watchesOf(db, ids);
  const counts = await db.call.groupBy({
    by: ["versionId", "status"],
    where: { versionId: { in: ids }, simulated: false, status: { in: RATED } },
    _count: { status: true },
  });

  const [goal] = (await setupOf(db, agentId)).goals;
  const keysOn = (number: number): string[] =>
    goal ? [goalLabel(goal, "met", number), goalLabel(goal, "missed", number)] : [];
  const totalOf = await totalsOf(db, agentId, [...shown].flatMap(keysOn));

  const rows = versions.flatMap(({ id, number, hash, createdAt, dograhId, release }, index): TimelineRow[] => {
    if (!shown.has(number)) return [];
    const of = (status: string): number =>
      counts.find((group) => group.versionId === id && group.status === status)?._count.status ?? 0;
    const [before, workflow, previous] = [workflows[index + 1], workflows[index], versions[index + 1]];
    const [met, missed] = keysOn(number).map(totalOf);
    const row: TimelineRow = {
      number,
      createdAt: createdAt.toISOString(),
      isFile: dograhId === null,
      release: release && {
        by: release.by,
        automatic: release.automatic,
        why: release.why,
        reproduced: release.reproduced,
        restores: release.restores,
        editId: release.editId,
        replacedFor: release.replacedFor,
      },
      promoted: describe(moves[index]?.promoted ?? []),
      undid: describe(moves[index]?.undid ?? []),
      previous:
        previous && before && workflow
          ? { number: previous.number, places: placesIn(diffWorkflows(before, workflow)) }
          : null,
      equalsLive: sameWorkflow({ hash }, live),
      calls: { wrong: of("wrong"), checked: RATED.reduce((sum, status) => sum + of(status), 0) },
      goal: goal && met && missed ? { name: goal.name, met, missed } : null,
      watch: watches.get(id) ?? null,
    };
    return [row];
  });
  return { agentId, numbers, rows, paging, edits: await editRows(db, agentId) };
}
