import type { Finding } from "@/lib/blame/failure";
import { functionCallsOf, pathOf, type Turn } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Workflow } from "@/lib/workflow/schema";
import { findCheckedCalls } from "../calls";
import type { Queries } from "../database";
import { liveVersion, versionById } from "../versions";
import { type AgentHead, agentHead, drawable } from "./agent-view";
import { type CandidateView, candidateView } from "./candidate-view";
import { type FailureRow, failureRows } from "./failure-rows";
import { type RepairView, repairView } from "./repair-view";
import { type SameShapeRow, sameShapeRows } from "./same-shape-view";

import { blamableNodes, type NodeChoice, type TurnNote, turnNotes } from "./turn-notes";

/** The failed turn that stands for the failure, with the route that its call took to get there. */
export type Evidence = Finding & {
  caller: string | null;
  reply: string;
  simulated: boolean;
  routeGuessed: boolean;
  path: { nodes: string[]; edges: string[] };
};

export type FailureView = {
  failure: FailureRow;
  agent: AgentHead;
  /** The version that the failed call ran on. */
  workflow: Workflow;
  evidence: Evidence;
  /** The whole of the failed call. */
  turns: Turn[];
  note: TurnNote;
  blamable: NodeChoice[];
  sameShape: SameShapeRow[];
  repairs: { id: string; base: number }[];
  repair: RepairView<CandidateView> | null;
};

export async function failureView(
  db: Queries,
  params: { id: string; repair?: string; round?: number },
): Promise<FailureView | null> {
  const [failure] = await failureRows(db, { where: { id: params.id } });
  if (!failure) return null;
  const { callId, turn: index } = failure.example;
  const { call, findings } = required((await findCheckedCalls(db, { id: callId }))[0], "the failed call");
  const turn = required(call.turns[index], "the failed turn");
  const turns = call.turns.slice(0, index + 1);
  const ranOn = await versionById(db, (await db.call.findUniqueOrThrow({ where: { id: callId } })).versionId);
  const live = await liveVersion(db, failure.agentId);
  const repairs = await db.repair.findMany({
    where: { failureId: failure.id },
    orderBy: { createdAt: "desc" },
    select: { id: true, baseVersion: { select: { number: true } } },
  });
  const shown = repairs.find(({ id }) => id === params.repair) ?? repairs[0];
  return {
    failure,
    agent: await agentHead(db, live),
    workflow: drawable(ranOn.workflow),
    evidence: {
      ...required(findings[index], "the finding"),
      caller: turn.caller,
      reply: turn.reply,
      simulated: call.simulated,
      routeGuessed: turns.some((past) => past.routeGuessed),
      path: {
        nodes: [...new Set(turns.flatMap(pathOf))],
        edges: turns.flatMap(functionCallsOf).flatMap(({ transition }) => transition?.edge ?? []),
      },
    },
    turns: call.turns,
    note: required((await turnNotes(db, { id: callId, agentId: failure.agentId }, findings))[index], "the turn's note"),
    blamable: blamableNodes(ranOn.workflow),
    sameShape: failure.status === "resolved" ? await sameShapeRows(db, { fixedFailureId: failure.id }) : [],
    repairs: repairs.map(({ id, baseVersion }) => ({ id, base: baseVersion.number })),
    repair: shown ? await repairView(db, shown.id, live, candidateView, params.round) : null,
  };
}
