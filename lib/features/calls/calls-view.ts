import type { CheckedCall } from "@/lib/engine/blame/failure";
import { nodeNamesOf } from "@/lib/engine/workflow/graph";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { CallStatus, Prisma } from "@/lib/store/generated/client";
import { setupOf } from "@/lib/store/queries/agents";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { dograhPage } from "@/lib/store/queries/dograh-link";
import { versionOfCall } from "@/lib/store/queries/versions";
import { type AgentActivity, agentActivity } from "./agent-activity";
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

export type CallsView = AgentActivity & { rows: CallRow[]; paging: Paging };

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

export async function callsView(
  db: Queries,
  { agentId, status, page }: { agentId: string; status?: CallStatus; page: number },
): Promise<CallsView> {
  const activity = await agentActivity(db, agentId);
  const { paging, window } = pageOf(page, activity.calls[status ?? "total"]);
  return { ...activity, paging, rows: await callRows(db, { where: await onPage(db, { agentId, status }, window) }) };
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
    rules: (await setupOf(db, agentId)).rules,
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
