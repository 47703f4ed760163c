import { required } from "@/lib/base/invariant";
import type { Blame, CheckedCall } from "@/lib/engine/blame/failure";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { CHECKS_VERSION } from "@/lib/store/queries/outdated-calls";
import { storedFormOf } from "@/lib/store/queries/save-calls";
import { saveFindings, statusOf } from "@/lib/store/queries/save-findings";
import { pick, type Story } from "./story";

const NODES = ["prices", "hours", "warranty", "booking"];
const TYPES = ["ungrounded_fabrication", "missing_info", "premature_escalation", "unconfirmed_action"] as const;
const CARS = ["Civic", "Corolla", "F-150", "Outback", "Golf", "Camry", "Model 3", "Wrangler", "Miata", "Sienna"];

type Dated = CheckedCall & { at: number };

/** A cause that none of the agent's other stretches has. */
function blameFor({ left }: Story, { cause, signature }: Blame): Blame {
  const node = required(NODES[left % NODES.length], "a node");
  const failureType = TYPES[Math.floor(left / NODES.length)];
  return failureType
    ? { cause: { kind: "speaker", node, evidence: cause.evidence }, signature: { ...signature, failureType } }
    : { cause: { kind: "prompt", node, staleText: `$${100 + left}`, evidence: cause.evidence }, signature };
}

async function save(db: Queries, { agent, live, samples }: Story, batch: Dated[]): Promise<void> {
  const rows = await db.call.createManyAndReturn({
    select: { id: true, name: true },
    data: batch.map(({ call, findings, at }) => ({
      agentId: agent.id,
      versionId: live.id,
      name: call.id,
      hash: call.id,
      simulated: call.simulated,
      ...storedFormOf(call).row,
      status: statusOf(findings) === "wrong" ? "pending" : statusOf(findings),
      due: 0,
      checks: CHECKS_VERSION,
      startedAt: new Date(at),
    })),
  });
  const ids = new Map(rows.map(({ id, name }) => [name, id]));
  const saved = batch.map((entry) => ({ ...entry, id: required(ids.get(entry.call.id), "the call") }));
  await db.transcript.createMany({
    data: saved.map(({ id, call }) => ({ callId: id, ...storedFormOf(call).transcript })),
  });
  // Only the wrong ones take the slower way, which files them under their failures.
  const wrong = saved.filter(({ findings }) => statusOf(findings) === "wrong");
  await db.verdict.createMany({
    data: saved
      .filter((entry) => !wrong.includes(entry))
      .flatMap(({ id, findings }) =>
        findings.map((finding, turn) => ({
          callId: id,
          turn,
          outcome: finding.verdict.outcome,
          finding: JSON.stringify(finding),
        })),
      ),
  });
  if (wrong.length > 0)
    await saveFindings(
      db,
      agent.id,
      wrong.map((entry) => ({ ...entry, workflow: samples.workflow })),
    );
}

/** Adds the stretch's real calls, and answers with their failure. The last one also gets the probes that replays name. */
export async function seedCalls(story: Story, count: number): Promise<string> {
  const { db, samples, random, start, length, left } = story;
  const sample = required(
    samples.calls.find(({ findings }) => statusOf(findings) === "wrong"),
    "a wrong call",
  );
  const findings = sample.findings.map((finding) => ({
    ...finding,
    blame: finding.blame && blameFor(story, finding.blame),
  }));
  const others = samples.calls.filter((checked) => statusOf(checked.findings) !== "wrong");
  const rate = 0.02 + 0.06 * random();
  const calls = Array.from({ length: count }, (_, index): Dated => {
    const checked = index === 0 || random() < rate ? { ...sample, findings } : pick(story, others);
    const at = start + Math.floor((0.9 * length * (index + random())) / count);
    const car = ` It's a ${2005 + Math.floor(random() * 20)} ${pick(story, CARS)}.`;
    const turns = checked.call.turns.map((turn, position) =>
      position === 1 ? { ...turn, caller: turn.caller + car } : turn,
    );
    const facts = { id: `run-${left}-${index}`, simulated: false, startedAt: new Date(at).toISOString() };
    return { findings: checked.findings, call: { ...checked.call, ...facts, turns }, at };
  });
  if (left === 0) calls.push(...samples.calls.map((checked) => ({ ...checked, at: start })));
  await db.$transaction(async (tx) => {
    for await (const batch of inBatches(calls)) await save(tx, story, batch);
  });
  const where = { agentId_name: { agentId: story.agent.id, name: `run-${left}-0` } };
  const { verdicts } = await db.call.findUniqueOrThrow({ where, select: { verdicts: true } });
  return required(verdicts.find(({ failureId }) => failureId)?.failureId, "the failure");
}
