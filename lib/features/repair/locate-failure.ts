import { Refusal } from "@/lib/base/refusal";
import type { Failure } from "@/lib/engine/blame/failure";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { pathOf } from "@/lib/engine/calls/call";
import { type Locating, locateFailures, MOST_CALLS } from "@/lib/engine/gate/locate-failures";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { findNode } from "@/lib/engine/workflow/graph";
import { withCorrections } from "@/lib/features/calls/with-corrections";
import { agentOfItsDay } from "@/lib/features/shared/stored-knowledge";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import type { Failure as FailureRow } from "@/lib/store/generated/client";
import { findCheckedCalls, type StoredCall, storedCalls } from "@/lib/store/queries/calls";
import { correctionsOf, judgedVerdicts } from "@/lib/store/queries/corrections";
import { saveFindings } from "@/lib/store/queries/save-findings";

const NAMES_NO_NODE = { body: { contains: '"routeGuessed":true' } };

type Located = StoredCall & { agent: Agent };

/** The failure's newest calls whose transcripts name no node, with the routes that replay shows. */
export async function locateCalls(db: Queries, failureId: string, live: Agent, effects: Locating): Promise<Located[]> {
  const newest = await db.verdict.groupBy({
    by: ["callId"],
    where: { failureId, call: { due: 0, corrections: { none: { node: { not: null } } }, transcript: NAMES_NO_NODE } },
    orderBy: { callId: "desc" },
    take: BATCH_SIZE,
  });
  const where = { id: { in: newest.map(({ callId }) => callId) } };
  const guessed = (await findCheckedCalls(db, where)).reverse();
  const agent = withInferredTools(
    live,
    guessed.map(({ call }) => call),
  );
  const moved = (await locateFailures(agent, guessed, effects)).filter((each, index) => each !== guessed[index]);
  const located: Located[] = [];
  for (const row of await storedCalls(db, where)) {
    const call = moved.find((each) => each.call.id === row.call.id)?.call;
    if (!call) continue;
    // The route was found on the live version, and the call may have run on one that lacks its nodes.
    const own = await agentOfItsDay(db, row);
    if (call.turns.flatMap(pathOf).every((id) => findNode(own.workflow, id)))
      located.push({ ...row, call, agent: own });
  }
  return located;
}

/** Frees the failure's row for another cause, so that its page and its repair stay. Its calls wait in a copy. */
async function makeWayFor(tx: Queries, { id, ...guess }: FailureRow, { key, title }: Failure): Promise<string> {
  await tx.failure.update({ where: { id }, data: { key, title, callCount: 0 } });
  const copy = await tx.failure.create({ data: guess });
  await tx.verdict.updateMany({ where: { failureId: id }, data: { failureId: copy.id } });
  return copy.id;
}

/**
 * The cause that takes over the failure's row: a new one, which replay showed in most of all its calls. A row that has
 * had patches keeps its own, since promoting one of those resolves whatever the row then stands for.
 */
async function heirOf(
  tx: Queries,
  row: FailureRow,
  causes: Failure[],
  unreplayed: number,
): Promise<Failure | undefined> {
  const { id: failureId, agentId, callCount, resolvedIn } = row;
  // Where a full sample all went one way, the calls that were not replayed are taken to go that way too.
  const sizeOf = ({ turns }: Failure): number => {
    const shown = new Set(turns.map(({ callId }) => callId)).size;
    return shown + (causes.length === 1 && shown === MOST_CALLS ? unreplayed : 0);
  };
  const most = causes.find((cause) => 2 * sizeOf(cause) > callCount);
  if (!most || resolvedIn !== null) return undefined;
  const patches = await tx.candidate.count({ where: { generation: { repair: { failureId } } } });
  const isKnown = (await tx.failure.count({ where: { agentId, key: most.key } })) > 0;
  return patches > 0 || isKnown ? undefined : most;
}

/** If that leaves the failure without calls, answers with the title of the largest failure that they have joined. */
async function refile(tx: Queries, failureId: string, located: Located[]): Promise<string | undefined> {
  const failure = await tx.failure.findUniqueOrThrow({ where: { id: failureId } });
  const rows = await tx.verdict.findMany({ where: { failureId, callId: { in: located.map(({ id }) => id) } } });
  const current = located.filter(({ id }) => rows.some(({ callId }) => callId === id));
  const corrections = await correctionsOf(
    tx,
    current.map(({ id }) => id),
  );
  const checked = [];
  for (const entry of current) {
    await tx.transcript.update({ where: { callId: entry.id }, data: { body: JSON.stringify(entry.call) } });
    checked.push(withCorrections({ ...entry, judged: await judgedVerdicts(tx, entry.id) }, corrections));
  }
  if (!checked[0]) return undefined;
  const ownTurns = checked.map(({ id, call, findings }) => ({
    call,
    findings: findings.filter((_, turn) => rows.some((row) => row.callId === id && row.turn === turn)),
  }));
  const unreplayed = await tx.call.count({ where: { verdicts: { some: { failureId } }, transcript: NAMES_NO_NODE } });
  const heir = await heirOf(tx, failure, groupFailures(checked[0].workflow, ownTurns), unreplayed);
  const copyId = heir && (await makeWayFor(tx, failure, heir));
  await saveFindings(tx, failure.agentId, checked);
  if (copyId) await tx.failure.deleteMany({ where: { id: copyId, callCount: 0 } });
  if ((await tx.failure.count({ where: { id: failureId, callCount: { gt: 0 } } })) > 0) return undefined;
  const where = { verdicts: { some: { OR: rows.map(({ callId, turn }) => ({ callId, turn })) } } };
  return (await tx.failure.findFirst({ where, orderBy: { callCount: "desc" } }))?.title;
}

/** Replaces a failure's guessed routes with those that replay shows, so that it is repaired at the right node. */
export async function saveLocated(db: Database, failureId: string, located: Located[]): Promise<void> {
  const joined = located.length > 0 && (await db.$transaction((tx) => refile(tx, failureId, located)));
  if (joined)
    throw new Refusal(
      `These calls name no node, and replay shows that they belong to "${joined}". Repair that failure.`,
    );
}
