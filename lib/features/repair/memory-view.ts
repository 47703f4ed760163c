import type { Person } from "@/lib/base/permissions";
import { listRules, type RuleEntry, rankRules } from "@/lib/engine/memory/list-rules";
import type { RepairSource } from "@/lib/engine/memory/remember";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import { sampleIds } from "@/lib/store/queries/examples";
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
  const samples = await sampleIds(db);
  const real = { agentId: { notIn: samples } };
  // The sample data's record shows only where there is no real one, so that the two are never added up.
  const hasExamples =
    samples.length > 0 && (await store.findFixes({ ...real, ruleId: rule || undefined }, 1)).length === 0;
  const among = hasExamples ? {} : real;
  const all = await rankRules(store, among);
  const found = all.filter(({ ruleId, retired }) =>
    rule ? ruleId === rule : show === "all" || retired === (show === "retired"),
  );
  const { paging, window } = pageOf(page, found.length);
  const agents = await db.agent.findMany({ where: agentsOf(person), select: { id: true } });
  const own = new Set(agents.map(({ id }) => id));
  const seen = <Source extends RepairSource>(source: Source): Source =>
    person.client === null || own.has(source.agentId) ? source : { ...source, ...HIDDEN };
  const rules = (await listRules(store, found.slice(window.skip, window.skip + window.take), among)).map((entry) => ({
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
    hasExamples,
  };
}
