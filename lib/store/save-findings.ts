import type { Blame, CheckedCall, Finding } from "@/lib/blame/failure";
import { failureKey, failureTitle } from "@/lib/blame/group-failures";
import { required } from "@/lib/input/invariant";
import type { Workflow } from "@/lib/workflow/schema";
import type { Database, Queries } from "./database";
import type { CallStatus } from "./generated/enums";

export type Checked = CheckedCall & { id: number; workflow: Workflow };

export type FailureExample = {
  callId: number;
  turn: number;
  caller: string | null;
  said: string | null;
  truth: string | null;
};

type Sighting = { id: number; turn: number; blame: Blame; checked: Checked; startedAt: Date; version: number };

/** A call is correct only when something in it was checked and no turn was left in doubt. */
function statusOf(findings: Finding[]): CallStatus {
  const verdicts = findings.map((finding) => finding.verdict);
  if (verdicts.some(({ outcome }) => outcome === "fail")) return "wrong";
  if (verdicts.some(({ outcome }) => outcome === "inconclusive")) return "inconclusive";
  return verdicts.some(({ checked }) => checked) ? "correct" : "nothing_to_check";
}

function exampleOf({ id, turn, checked }: Sighting): FailureExample {
  const { verdict } = required(checked.findings[turn], "the failed turn");
  const caller = checked.call.turns[turn]?.caller?.slice(0, 200) ?? null;
  return { callId: id, turn, caller, said: verdict.wrongSpan?.text ?? null, truth: verdict.truth };
}

async function saveFailure(db: Queries, agentId: string, key: string, sightings: Sighting[]): Promise<string> {
  // A turn that only repeats an earlier one shows the cause less well.
  const first = required(sightings.find(({ blame }) => !blame.repeats) ?? sightings[0], "a failed turn");
  const where = { agentId_key: { agentId, key } };
  const known = await db.failure.findUnique({ where });
  const resolvedIn = known?.resolvedIn ?? Number.POSITIVE_INFINITY;
  // A late call from before the fix does not reopen the failure.
  const regression = sightings.find(({ version }) => version >= resolvedIn);
  const seen = {
    callCount: (known?.callCount ?? 0) + new Set(sightings.map(({ id }) => id)).size,
    lastSeen: new Date(Math.max(Number(known?.lastSeen ?? 0), ...sightings.map(({ startedAt }) => Number(startedAt)))),
  };
  const shown = (sighting: Sighting): { blame: string; example: string } => ({
    blame: JSON.stringify(sighting.blame),
    example: JSON.stringify(exampleOf(sighting)),
  });
  const { id } = await db.failure.upsert({
    where,
    create: { agentId, key, title: failureTitle(first.checked.workflow, first.blame), ...shown(first), ...seen },
    update: regression ? { ...seen, ...shown(regression), regressed: true } : seen,
  });
  return id;
}

/** Saves one batch of verdicts with the failures that they show. A call that is already checked is left alone. */
export function saveFindings(db: Database, agentId: string, batch: Checked[]): Promise<void> {
  return db.$transaction(async (tx) => {
    const byId = new Map(batch.map((checked) => [checked.id, checked]));
    const rows = await tx.call.findMany({
      where: { id: { in: [...byId.keys()] }, status: "pending" },
      select: { id: true, startedAt: true, version: { select: { number: true } } },
      orderBy: { id: "asc" },
    });
    const pending = rows.map((row) => ({ ...row, checked: required(byId.get(row.id), "the checked call") }));

    const sightings = new Map<string, Sighting[]>();
    for (const { id, checked, startedAt, version } of pending) {
      for (const [turn, { blame }] of checked.findings.entries()) {
        if (!blame) continue;
        const group = sightings.get(failureKey(blame)) ?? [];
        group.push({ id, turn, blame, checked, startedAt, version: version.number });
        sightings.set(failureKey(blame), group);
      }
    }
    const failureIds = new Map<string, string>();
    for (const [key, group] of sightings) failureIds.set(key, await saveFailure(tx, agentId, key, group));

    await tx.verdict.createMany({
      data: pending.flatMap(({ id, checked }) =>
        checked.findings.map((finding, turn) => ({
          callId: id,
          turn,
          outcome: finding.verdict.outcome,
          finding: JSON.stringify(finding),
          failureId: finding.blame && failureIds.get(failureKey(finding.blame)),
        })),
      ),
    });
    const statuses = pending.map(({ id, checked }) => ({ id, status: statusOf(checked.findings) }));
    for (const status of new Set(statuses.map((call) => call.status))) {
      const ids = statuses.filter((call) => call.status === status).map(({ id }) => id);
      await tx.call.updateMany({ where: { id: { in: ids } }, data: { status } });
    }
  });
}
