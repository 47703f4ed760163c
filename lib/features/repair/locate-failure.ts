import { Refusal } from "@/lib/base/refusal";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { pathOf } from "@/lib/engine/calls/call";
import { type Locating, locateFailures } from "@/lib/engine/gate/locate-failures";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { findNode } from "@/lib/engine/workflow/graph";
import { withCorrections } from "@/lib/features/calls/with-corrections";
import { agentOfItsDay } from "@/lib/features/shared/stored-knowledge";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Database, Queries } from "@/lib/store/database";
import { findCheckedCalls, type StoredCall, storedCalls } from "@/lib/store/queries/calls";
import { correctionsOf, judgedVerdicts } from "@/lib/store/queries/corrections";
import { saveFindings } from "@/lib/store/queries/save-findings";

type Located = StoredCall & { agent: Agent };

/** The failure's newest calls whose transcripts name no node, with the routes that replay shows. */
async function locateCalls(db: Queries, failureId: string, live: Agent, effects: Locating): Promise<Located[]> {
  const newest = await db.call.findMany({
    where: {
      due: 0,
      verdicts: { some: { failureId } },
      corrections: { none: { node: { not: null } } },
      transcript: { body: { contains: '"routeGuessed":true' } },
    },
    select: { id: true },
    orderBy: { id: "desc" },
    take: BATCH_SIZE,
  });
  const where = { id: { in: newest.map(({ id }) => id) } };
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
async function makeWayFor(tx: Queries, id: string, named: { key: string; title: string }): Promise<string> {
  const { id: _, ...guess } = await tx.failure.findUniqueOrThrow({ where: { id } });
  await tx.failure.update({ where: { id }, data: { ...named, callCount: 0 } });
  const copy = await tx.failure.create({ data: guess });
  await tx.verdict.updateMany({ where: { failureId: id }, data: { failureId: copy.id } });
  return copy.id;
}

/** Answers with the title of the failure that most of these calls have joined, if that is another. */
async function refile(tx: Queries, failureId: string, located: Located[]): Promise<string | null> {
  const { agentId, key: guessedKey, resolvedIn } = await tx.failure.findUniqueOrThrow({ where: { id: failureId } });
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
  const ownTurns = checked.map(({ id, call, findings }) => ({
    call,
    findings: findings.filter((_, turn) => rows.some((row) => row.callId === id && row.turn === turn)),
  }));
  const [found] = checked[0] ? groupFailures(checked[0].workflow, ownTurns) : [];
  if (!found) return null;
  const { key, title } = found;
  const isNew = resolvedIn === null && (await tx.failure.count({ where: { agentId, key } })) === 0;
  const copyId = isNew && (await makeWayFor(tx, failureId, { key, title }));
  await saveFindings(tx, agentId, checked);
  if (copyId) await tx.failure.deleteMany({ where: { id: copyId, callCount: 0 } });
  return isNew || key === guessedKey ? null : title;
}

/** Replaces a failure's guessed routes with those that replay shows, so that it is repaired at the right node. */
export async function locateFailure(db: Database, failureId: string, live: Agent, effects: Locating): Promise<void> {
  const located = await locateCalls(db, failureId, live, effects);
  const joined = located.length > 0 && (await db.$transaction((tx) => refile(tx, failureId, located)));
  if (joined)
    throw new Refusal(
      `These calls name no node, and replay shows that they belong to "${joined}". Repair that failure.`,
    );
}
