import { required } from "@/lib/base/invariant";
import type { CheckedCall, Finding } from "@/lib/engine/blame/failure";
import { failureKey } from "@/lib/engine/blame/group-failures";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import type { CallStatus } from "@/lib/store/generated/enums";
import { stored } from "@/lib/store/stored/stored";
import { dayOf } from "./call-counts";
import { statusOfVerdicts } from "./call-status";
import { fileSightings, redescribeFailure, type Sighting } from "./file-failures";
import { saveLabels, withdrawLabels } from "./labels/save-labels";
import { CHECKS_VERSION } from "./outdated-calls";
import { indexOfAnswer } from "./wrong-answers";

/** `judged` holds the judges' own verdicts, before blame and people's corrections. */
export type Checked = CheckedCall & { id: number; workflow: Workflow; judged?: Verdict[] };

type Filed = { callId: number; failureId?: string | null };

export function statusOf(findings: Finding[]): CallStatus {
  return statusOfVerdicts(findings.map(({ verdict }) => verdict));
}

async function sightingsIn(db: Queries, batch: Checked[]): Promise<Sighting[][]> {
  const rows = await db.call.findMany({
    where: { id: { in: batch.map(({ id }) => id) } },
    select: { id: true, startedAt: true, draftId: true, version: { select: { number: true, fixes: true } } },
  });
  const groups = new Map<string, Sighting[]>();
  const fixedIn = new Map<number, string[]>();
  for (const { id, call, findings, workflow } of batch) {
    const { startedAt, version, draftId } = required(
      rows.find((row) => row.id === id),
      "the checked call",
    );
    // No patch to the live version mends a draft, which may not even have the same nodes.
    if (draftId !== null) continue;
    for (const [turn, { verdict, blame }] of findings.entries()) {
      if (!blame) continue;
      const key = `${version.number} ${failureKey(blame)}`;
      const fixed = fixedIn.get(version.number) ?? stored("fixes", version.fixes).map(({ failureId }) => failureId);
      fixedIn.set(version.number, fixed);
      const sighting = { callId: id, turn, call, verdict, blame, workflow, startedAt, version: version.number, fixed };
      groups.set(key, [...(groups.get(key) ?? []), sighting]);
    }
  }
  return [...groups.values()];
}

/** Counts by difference, so that a batch costs the same however many calls a failure already has. */
async function recount(db: Queries, before: Filed[], after: Filed[]): Promise<void> {
  for (const id of new Set([...before, ...after].flatMap(({ failureId }) => failureId ?? []))) {
    const callsIn = (rows: Filed[]): Set<number> =>
      new Set(rows.flatMap((row) => (row.failureId === id ? row.callId : [])));
    const [had, has] = [callsIn(before), callsIn(after)];
    const { example } = await db.failure.update({
      where: { id },
      data: { callCount: { increment: has.size - had.size } },
    });
    const regrouped = before.some(({ callId }) => had.has(callId) !== has.has(callId));
    if (regrouped || had.has(stored("failureExample", example).callId)) await redescribeFailure(db, id);
  }
}

/** Replaces these calls' verdicts, and regroups the failures that they showed or now show. Run it in a transaction. */
export async function saveFindings(db: Queries, agentId: string, batch: Checked[]): Promise<void> {
  const where = { callId: { in: batch.map(({ id }) => id) } };
  const before = await db.verdict.findMany({ where, select: { callId: true, failureId: true } });
  const failureIds = new Map<string, string>();
  const trendDays = new Map<string, number>();
  const counted = new Set<string>();
  for (const sightings of await sightingsIn(db, batch)) {
    const failureId = await fileSightings(db, agentId, sightings);
    for (const { callId, turn, call, startedAt } of sightings) {
      failureIds.set(`${callId} ${turn}`, failureId);
      if (!call.simulated && !counted.has(`${callId} ${failureId}`))
        trendDays.set(`${callId} ${turn}`, dayOf(startedAt));
      counted.add(`${callId} ${failureId}`);
    }
  }
  const after = batch.flatMap(({ id, call, findings, judged }) =>
    findings.map((finding, turn) => {
      const own = JSON.stringify(judged?.[turn] ?? finding.verdict);
      return {
        callId: id,
        turn,
        outcome: finding.verdict.outcome,
        finding: JSON.stringify(finding),
        judged: own === JSON.stringify(finding.verdict) ? null : own,
        failureId: failureIds.get(`${id} ${turn}`) ?? null,
        trendDay: trendDays.get(`${id} ${turn}`) ?? null,
        ...(finding.blame && indexOfAnswer(finding.verdict, required(call.turns[turn], "the turn"))),
      };
    }),
  );
  await db.verdict.deleteMany({ where });
  await db.verdict.createMany({ data: after });
  await recount(db, before, after);
  for (const status of new Set(batch.map(({ findings }) => statusOf(findings)))) {
    const ids = batch.filter(({ findings }) => statusOf(findings) === status).map(({ id }) => id);
    await db.call.updateMany({ where: { id: { in: ids } }, data: { status } });
  }
  await saveLabels(db, agentId, batch);
  await noteChecked(
    db,
    agentId,
    batch.map(({ id }) => id),
  );
}

/** Takes these calls' verdicts away, and with them their part in any failure or rate. Run it in a transaction. */
export async function withdrawFindings(db: Queries, callIds: number[]): Promise<void> {
  const where = { callId: { in: callIds } };
  const before = await db.verdict.findMany({ where, select: { callId: true, failureId: true } });
  await db.verdict.deleteMany({ where });
  await recount(db, before, []);
  await withdrawLabels(db, callIds);
}

/** Marks calls as checked, and answers with them. One whose `due` has moved since it was read is left out. */
export async function settleDue<Entry extends { id: number; due: number }>(
  db: Queries,
  batch: Entry[],
): Promise<Entry[]> {
  const rows = await db.call.findMany({
    where: { id: { in: batch.map(({ id }) => id) } },
    select: { id: true, due: true },
  });
  const now = new Map(rows.map(({ id, due }) => [id, due]));
  const current = batch.filter(({ id, due }) => now.get(id) === due);
  const data = { due: 0, checks: CHECKS_VERSION, rechecked: false };
  await db.call.updateMany({ where: { id: { in: current.map(({ id }) => id) } }, data });
  return current;
}

/** Tells the watch and the automatic repairs that these calls have new verdicts. */
export async function noteChecked(db: Queries, agentId: string, callIds: number[]): Promise<void> {
  const versions = await db.call.findMany({
    where: { id: { in: callIds } },
    select: { version: { select: { number: true, hash: true } } },
  });
  if (versions.length === 0) return;
  // An older version's calls are the baseline of later ones, and a promotion may have been published again.
  const number = { gte: Math.min(...versions.map(({ version }) => version.number)) };
  const hash = { in: [...new Set(versions.map(({ version }) => version.hash))] };
  const watched = await db.version.findMany({
    where: {
      OR: [
        { agentId, number },
        { agentId, hash },
      ],
    },
    select: { id: true },
  });
  await db.watch.updateMany({
    where: { versionId: { in: watched.map(({ id }) => id) } },
    data: { due: { increment: 1 } },
  });
  await db.automation.updateMany({ where: { agentId }, data: { lookAt: new Date() } });
}
