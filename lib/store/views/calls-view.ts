import type { CheckedCall } from "@/lib/blame/failure";
import { findCheckedCalls } from "../calls";
import type { Queries } from "../database";
import type { CallStatus } from "../generated/enums";
import { versionById } from "../versions";
import { type Paging, pageOf } from "./paging";
import { blamableNodes, type NodeChoice, type TurnNote, turnNotes } from "./turn-notes";

export type CallRow = {
  id: number;
  name: string;
  simulated: boolean;
  pinned: boolean;
  opening: string;
  status: CallStatus;
  startedAt: string;
};

type CallView = CheckedCall & {
  version: number;
  pinned: boolean;
  nodeNames: Record<string, string>;
  notes: TurnNote[];
  blamable: NodeChoice[];
};

export async function callsView(
  db: Queries,
  { agentId, status, page }: { agentId: string; status?: CallStatus; page: number },
): Promise<{ rows: CallRow[]; paging: Paging }> {
  const where = { agentId, status };
  const { paging, window } = pageOf(page, await db.call.count({ where }));
  const calls = await db.call.findMany({
    ...window,
    where,
    orderBy: [{ startedAt: "desc" }, { id: "desc" }],
    select: { id: true, name: true, simulated: true, pinned: true, opening: true, status: true, startedAt: true },
  });
  return { rows: calls.map((call) => ({ ...call, startedAt: call.startedAt.toISOString() })), paging };
}

export async function callView(db: Queries, { id }: { id: number }): Promise<CallView | null> {
  const [checked] = await findCheckedCalls(db, { id });
  if (!checked) return null;
  const { versionId, agentId, pinned } = await db.call.findUniqueOrThrow({ where: { id } });
  const { number, workflow } = await versionById(db, versionId);
  return {
    call: checked.call,
    findings: checked.findings,
    notes: await turnNotes(db, { id, agentId }, checked.findings),
    blamable: blamableNodes(workflow),
    version: number,
    pinned,
    nodeNames: Object.fromEntries(workflow.nodes.map((node) => [node.id, node.data.name])),
  };
}
