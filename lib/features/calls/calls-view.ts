import type { CheckedCall } from "@/lib/engine/blame/failure";
import { nodeNamesOf } from "@/lib/engine/workflow/graph";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { CallStatus, Prisma } from "@/lib/store/generated/client";
import type { AgentSetup } from "@/lib/store/queries/agents";
import { ruleTextsOf, setupOf } from "@/lib/store/queries/agents";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { dograhPage } from "@/lib/store/queries/dograh-link";
import { findLabels, labelledOnPage } from "@/lib/store/queries/labels/count-labels";
import { goalKey } from "@/lib/store/queries/labels/label-keys";
import { liveVersion, versionOfCall } from "@/lib/store/queries/versions";
import type { CallCounts } from "./agent-activity";
import { type AgentActivity, agentActivity } from "./agent-activity";
import type { CallFilter } from "./call-filters";
import { describeFilter, goalFilters } from "./call-filters";
import type { CallGoal } from "./call-goals";
import { goalsOfCalls } from "./call-goals";
import { type RecordingState, recordingState } from "./recording";
import { blamableNodes, type NodeChoice, type TurnNote, turnNotes } from "./turn-notes";

export type CallRow = {
  id: number;
  name: string;
  simulated: boolean;
  pinned: boolean;
  opening: string;
  caller: string;
  agent: { id: string; name: string };
  status: CallStatus;
  startedAt: string;
  version: number;
  onDraft: boolean;
};

export type CallsView = AgentActivity & {
  rows: (CallRow & { goals: CallGoal[] })[];
  paging: Paging;
  goalFilters: CallFilter[];
  /** Set when the address asks for the calls behind a number. `words` is null once what it counted is gone,
   * and `goal` is the place of the goal that it is about, or of the main one. */
  only: { words: string | null; goal: number } | null;
};

type CallView = CheckedCall & {
  onDraft: boolean;
  version: number;
  pinned: boolean;
  startedAt: string;
  /** Its run in Dograh. */
  dograhUrl: string | null;
  recording: RecordingState;
  /** The failure that each turn belongs to. */
  failureIds: (string | null)[];
  nodeNames: Record<string, string>;
  notes: TurnNote[];
  blamable: NodeChoice[];
  rules: string[];
  goals: CallGoal[];
};

export const NEWEST_FIRST: Prisma.CallOrderByWithRelationInput[] = [{ startedAt: "desc" }, { id: "desc" }];

/** The calls on one page of a list. An index picks them, so that the rows before them are never read. */
export async function onPage(
  db: Queries,
  where: Prisma.CallWhereInput,
  window: { skip: number; take: number },
): Promise<Prisma.CallWhereInput> {
  const calls = await db.call.findMany({ where, orderBy: NEWEST_FIRST, ...window, select: { id: true } });
  return { id: { in: calls.map(({ id }) => id) } };
}

export async function callRows(
  db: Queries,
  query: Pick<Prisma.CallFindManyArgs, "where" | "take">,
): Promise<CallRow[]> {
  const facts = { id: true, name: true, simulated: true, pinned: true, opening: true, status: true, startedAt: true };
  const calls = await db.call.findMany({
    ...query,
    orderBy: NEWEST_FIRST,
    select: {
      ...facts,
      caller: true,
      agent: { select: { id: true, name: true } },
      version: { select: { number: true } },
      draft: { select: { number: true } },
    },
  });
  return calls.map(({ draft, ...call }) => ({
    ...call,
    version: (draft ?? call.version).number,
    onDraft: draft !== null,
    startedAt: call.startedAt.toISOString(),
  }));
}

type Asked = { agentId: string; status?: CallStatus; only?: string; page: number };

type Listed = Pick<CallsView, "paging" | "only"> & { where: Prisma.CallWhereInput };

async function byVerdict(db: Queries, { agentId, status, page }: Asked, calls: CallCounts): Promise<Listed> {
  const { paging, window } = pageOf(page, calls[status ?? "total"]);
  return { paging, only: null, where: await onPage(db, { agentId, status }, window) };
}

async function byLabel(db: Queries, { agentId, page }: Asked, key: string, setup: AgentSetup): Promise<Listed> {
  const words = describeFilter(key, setup, (await liveVersion(db, agentId)).workflow);
  const label = words === null ? undefined : (await findLabels(db, agentId, [key])).get(key);
  const { paging, window } = pageOf(page, label?.total ?? 0);
  const ids = label ? await labelledOnPage(db, { labelId: label.id }, window) : [];
  const goal = Math.max(
    0,
    setup.goals.findIndex((each) => key.includes(goalKey(each))),
  );
  return { paging, only: { words, goal }, where: { id: { in: ids } } };
}

export async function callsView(db: Queries, asked: Asked): Promise<CallsView | null> {
  const { agentId, only } = asked;
  if ((await db.agent.count({ where: { id: agentId } })) === 0) return null;
  const [activity, setup] = [await agentActivity(db, agentId), await setupOf(db, agentId)];
  const { where, ...listed } = await (only ? byLabel(db, asked, only, setup) : byVerdict(db, asked, activity.calls));
  const rows = await callRows(db, { where });
  const goalsOf = await goalsOfCalls(
    db,
    agentId,
    rows.map(({ id }) => id),
  );
  return {
    ...activity,
    ...listed,
    goalFilters: goalFilters(setup.goals),
    rows: rows.map((row) => ({ ...row, goals: goalsOf(row.id) })),
  };
}

export async function callView(db: Queries, { id }: { id: number }): Promise<CallView | null> {
  const [checked] = await findCheckedCalls(db, { id });
  if (!checked) return null;
  const { versionId, draftId, agentId, pinned } = await db.call.findUniqueOrThrow({ where: { id } });
  const { number, workflow } = await versionOfCall(db, { versionId, draftId });
  const verdicts = await db.verdict.findMany({
    where: { callId: id },
    orderBy: { turn: "asc" },
    select: { failureId: true },
  });
  return {
    call: checked.call,
    findings: checked.findings,
    notes: await turnNotes(db, { id, agentId }, checked.findings),
    blamable: blamableNodes(workflow),
    rules: ruleTextsOf(await setupOf(db, agentId)),
    goals: (await goalsOfCalls(db, agentId, [id]))(id),
    version: number,
    pinned,
    startedAt: checked.startedAt.toISOString(),
    onDraft: draftId !== null,
    dograhUrl: await dograhPage(db, agentId, id),
    recording: await recordingState(db, id),
    failureIds: verdicts.map(({ failureId }) => failureId),
    nodeNames: nodeNamesOf(workflow),
  };
}
