import { LIMITS } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { inBatches } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { stored } from "@/lib/store/stored/stored";
import { agentName, reviseAgent } from "./agents";

export type SavedScenario = { id: string; scenario: Scenario };

/** One with no id is new. */
export type ScenarioEntry = { id?: string; scenario: Scenario };

export async function savedScenarios(db: Queries, agentId: string): Promise<SavedScenario[]> {
  const rows = await db.scenario.findMany({
    where: { agentId },
    select: { id: true, body: true },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return rows.map(({ id, body }) => ({ id, scenario: stored("scenario", body) }));
}

export async function scenariosOf(db: Queries, agentId: string): Promise<Scenario[]> {
  return (await savedScenarios(db, agentId)).map(({ scenario }) => scenario);
}

function refuseIfUnfit(entries: ScenarioEntry[]): void {
  if (entries.length > LIMITS.scenarios)
    throw new Refusal(`An agent can have ${counted(LIMITS.scenarios, "scenario")} at most.`);
  const names = new Set<string>();
  for (const { name } of entries.map(({ scenario }) => scenario)) {
    if (names.has(name.toLowerCase())) throw new Refusal(`Another scenario is named “${name}”. Choose another name.`);
    names.add(name.toLowerCase());
  }
}

/** Every change to an agent's scenarios: `change` is given those that it has, and answers with all that it is to have. Run it in a transaction. */
export async function changeScenarios(
  tx: Queries,
  agentId: string,
  change: (before: SavedScenario[]) => ScenarioEntry[],
): Promise<void> {
  await agentName(tx, agentId);
  const before = await savedScenarios(tx, agentId);
  const after = change(before);
  refuseIfUnfit(after);
  const bodies = new Map(before.map(({ id, scenario }) => [id, JSON.stringify(scenario)]));
  const rows = after.map(({ id, scenario }) => ({ id, name: scenario.name, body: JSON.stringify(scenario) }));
  const written = rows.filter(({ id, body }) => id === undefined || bodies.get(id) !== body);
  const kept = new Set(rows.map(({ id }) => id));
  const removed = [...bodies.keys()].filter((id) => !kept.has(id));
  if (written.length + removed.length === 0) return;

  for await (const ids of inBatches(removed)) await tx.scenario.deleteMany({ where: { id: { in: ids } } });
  for (const { id, ...data } of written) if (id) await tx.scenario.update({ where: { id }, data });
  // Their dates keep those that come together in their order.
  const { _max } = await tx.scenario.aggregate({ where: { agentId }, _max: { createdAt: true } });
  const first = Math.max(Date.now(), Number(_max.createdAt) + 1);
  const added = written
    .filter(({ id }) => !id)
    .map((row, at) => ({ ...row, agentId, createdAt: new Date(first + at) }));
  for await (const data of inBatches(added)) await tx.scenario.createMany({ data });
  await reviseAgent(tx, agentId);
}

/** Run it in a transaction. */
export function deleteScenariosFrom(tx: Queries, agentId: string, callNames: Set<string>): Promise<void> {
  return changeScenarios(tx, agentId, (before) =>
    before.filter(({ scenario: { from } }) => !from || !callNames.has(from)),
  );
}
