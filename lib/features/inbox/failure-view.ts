import { required } from "@/lib/base/invariant";
import type { Person } from "@/lib/base/permissions";
import type { Finding } from "@/lib/engine/blame/failure";
import { type Call, functionCallsOf, pathOf, type Turn } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import { nodeNamesOf } from "@/lib/engine/workflow/graph";
import { type AgentHead, agentHead } from "@/lib/features/agents/agent-view";
import { type RecordingState, recordingState } from "@/lib/features/calls/recording";
import { blamableNodes, type NodeChoice, type TurnNote, turnNotes } from "@/lib/features/calls/turn-notes";
import { patchPage } from "@/lib/features/repair/repair-links";
import { type SameShapeRow, sameShapeRows } from "@/lib/features/repair/same-shape-view";
import { type CandidateView, candidateView, withVisibleOrigin } from "@/lib/features/review/candidate-view";
import { type RepairView, repairView } from "@/lib/features/review/repair-view";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import { findCheckedCalls } from "@/lib/store/queries/calls";
import { dograhPage } from "@/lib/store/queries/dograh-link";
import { failureStates } from "@/lib/store/queries/failure-statuses";
import { findFailure } from "@/lib/store/queries/failures";
import { liveVersion, type Version, versionById } from "@/lib/store/queries/versions";
import { type FailureRow, failureRows } from "./failure-rows";
import { type AnswerRef, keyOf } from "./wrong-answers-view";

/** One of the failure's wrong answers, with the route that its call took. */
export type Evidence = Finding & {
  key: string;
  callId: number;
  recording: RecordingState;
  reported: Pick<Call, "extracted" | "qa">;
  caller: string | null;
  reply: string;
  simulated: boolean;
  routeGuessed: boolean;
  /** The whole call, and which of its turns failed. */
  turns: Turn[];
  verdicts: Verdict[];
  turn: number;
  note: TurnNote;
  path: { nodes: string[]; edges: string[] };
};

export type FailureView = {
  failure: FailureRow;
  agent: AgentHead;
  /** The version that the failed call ran on. */
  ranOn: number;
  names: Record<string, string>;
  /** Null once its calls have been deleted. */
  evidence: Evidence | null;
  dograhUrl: string | null;
  blamable: NodeChoice[];
  rules: string[];
  sameShape: SameShapeRow[];
  /** The patch for another failure that resolved this one too. */
  mendedBy: { href: string; failureTitle: string } | null;
  repairs: { id: string; base: number; current: boolean }[];
  repair: RepairView<CandidateView> | null;
};

async function evidenceOf(db: Queries, agentId: string, answer: AnswerRef): Promise<Evidence | null> {
  const { callId, turn: index } = answer;
  const [checked] = await findCheckedCalls(db, { id: callId, agentId });
  if (!checked) return null;
  const { call, findings } = checked;
  const { turns } = call;
  const turn = required(turns[index], "the failed turn");
  return {
    ...required(findings[index], "the finding"),
    key: keyOf(answer),
    callId,
    recording: await recordingState(db, callId),
    reported: { extracted: call.extracted, qa: call.qa },
    caller: turn.caller,
    reply: turn.reply,
    simulated: call.simulated,
    routeGuessed: turns.some((each) => each.routeGuessed),
    turns,
    verdicts: findings.map(({ verdict }) => verdict),
    turn: index,
    note: required((await turnNotes(db, { id: callId, agentId }, findings))[index], "the turn's note"),
    path: {
      nodes: [...new Set(turns.flatMap(pathOf))],
      edges: turns.flatMap(functionCallsOf).flatMap(({ transition }) => transition?.edge ?? []),
    },
  };
}

/** The repair and round to open on: those of the patch that is live, unless another is on its way to replace it. */
async function bestOf(
  db: Queries,
  failureId: string,
  live: Version,
): Promise<{ id: string; round?: number } | undefined> {
  const [state] = await failureStates(db, { id: failureId });
  const fix = live.fixes.findLast((each) => each.failureId === failureId);
  if (!fix || fix.incidental || !state || !["resolved", "returned", "regressed"].includes(state.status))
    return state?.repair;
  const round = await db.generation.findFirst({
    where: { candidates: { some: { id: fix.candidateId } } },
    select: { repairId: true, number: true },
  });
  return round ? { id: round.repairId, round: round.number } : state.repair;
}

async function mendedBy(db: Queries, failureId: string, { fixes }: Version): Promise<FailureView["mendedBy"]> {
  const fix = fixes.findLast((each) => each.failureId === failureId);
  const own = fix?.incidental && fixes.find((each) => each.candidateId === fix.candidateId && !each.incidental);
  const failure = own && (await findFailure(db, { id: own.failureId }));
  return failure ? { href: patchPage(own.candidateId), failureTitle: failure.title } : null;
}

export async function failureView(
  db: Queries,
  params: { id: string; repair?: string; round?: number; answer?: AnswerRef },
  { person }: { person: Person },
): Promise<FailureView | null> {
  const [failure] = await failureRows(db, { where: { id: params.id } });
  if (!failure) return null;
  const { agentId } = failure;
  const isHeld = params.answer && (await db.verdict.count({ where: { ...params.answer, failureId: failure.id } })) > 0;
  const example = (isHeld && params.answer) || failure.example;
  const live = await liveVersion(db, agentId);
  const call = await db.call.findFirst({ where: { id: example.callId, agentId }, select: { versionId: true } });
  const ranOn = call && call.versionId !== live.id ? await versionById(db, call.versionId) : live;
  const repairs = await db.repair.findMany({
    where: { failureId: failure.id },
    orderBy: { createdAt: "desc" },
    select: { id: true, baseVersion: { select: { number: true } } },
  });
  const current = await bestOf(db, failure.id, live);
  const asked = repairs.find(({ id }) => id === params.repair);
  const shown = asked ?? current;
  const round = params.round ?? (asked ? undefined : current?.round);
  const columnOf: typeof candidateView = async (...row) => withVisibleOrigin(db, await candidateView(...row), person);
  return {
    failure,
    agent: await agentHead(db, live),
    ranOn: ranOn.number,
    names: nodeNamesOf(live.workflow, ranOn.workflow),
    evidence: await evidenceOf(db, agentId, example),
    dograhUrl: await dograhPage(db, agentId, example.callId),
    blamable: blamableNodes(ranOn.workflow),
    rules: (await setupOf(db, agentId)).rules,
    sameShape: failure.status === "resolved" ? await sameShapeRows(db, { fixedFailureId: failure.id }, person) : [],
    mendedBy: await mendedBy(db, failure.id, live),
    repairs: repairs.map(({ id, baseVersion }) => ({ id, base: baseVersion.number, current: id === current?.id })),
    repair: shown ? await repairView(db, shown.id, live, columnOf, round) : null,
  };
}
