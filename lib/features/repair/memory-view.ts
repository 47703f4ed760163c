import type { Person } from "@/lib/base/permissions";
import { listRules, type RuleEntry, rankRules } from "@/lib/engine/memory/list-rules";
import type { RepairSource } from "@/lib/engine/memory/remember";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import { fixStore } from "@/lib/store/queries/fix-store";
import { agentsOf } from "@/lib/store/queries/subjects";
import { type RepairLinks, repairLinks } from "./repair-links";

export type MemoryView = {
  rules: RuleEntry[];
  paging: Paging;
  links: RepairLinks;
  remembered: number;
  hasExamples: boolean;
};

type Params = { show: "all" | "used" | "retired"; rule?: string; page: number };

const HIDDEN: RepairSource = { agentId: "", agentName: "Another agent", repairId: "" };

/** Rules are shared by all clients, and hold nothing of any agent. The names of other clients' agents are left out. */
export async function memoryView(
  db: Queries,
  { show, rule, page }: Params,
  { person }: { person: Person },
): Promise<MemoryView> {
  const store = fixStore(db);
  const all = await rankRules(store);
  const found = all.filter(({ ruleId, retired }) =>
    rule ? ruleId === rule : show === "all" || retired === (show === "retired"),
  );
  const { paging, window } = pageOf(page, found.length);
  const agents = await db.agent.findMany({ where: agentsOf(person), select: { id: true, recordedWith: true } });
  const own = new Map(agents.map(({ id, recordedWith }) => [id, recordedWith]));
  const seen = <Source extends RepairSource>(source: Source): Source =>
    person.client === null || own.has(source.agentId) ? source : { ...source, ...HIDDEN };
  const rules = (await listRules(store, found.slice(window.skip, window.skip + window.take))).map((entry) => ({
    ...entry,
    origin: seen(entry.origin),
    travelledTo: entry.travelledTo.map(seen),
  }));
  const sources = rules.flatMap(({ origin, travelledTo }) => [origin, ...travelledTo]);
  return {
    rules,
    paging,
    links: await repairLinks(
      db,
      sources.map(({ repairId }) => repairId),
    ),
    remembered: all.length,
    hasExamples: sources.some(({ agentId }) => own.get(agentId)),
  };
}
