// Repairs with a warm memory beside repairs with none, through the real engine and embedder, and the time of a recall.
// Agents are repaired one after another and each winner is promoted. The first has nothing to recall and is not counted.
//   npx tsx bench/memory.ts [recall]
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Repair, repairFailure } from "@/lib/engine/evolve/repair-failure";
import { openMemory, type RepairMemory } from "@/lib/engine/memory/open-memory";
import { decideFix } from "@/lib/engine/memory/remember";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import { modelSettingsFromEnv } from "@/lib/engine/models/settings";
import { openStore } from "@/lib/store/open-store";
import { fixStore } from "@/lib/store/queries/fix-store";
import { fakeFixStore } from "@/test/fakes/fix-store";
import { businessOf } from "./memory/business";
import { timeRecall } from "./memory/recall-time";
import { FAULTS, type Fault, type Temper } from "./memory/scripted-agent";
import { TRADES, type Trade } from "./memory/trades";

type Run = Repair & { fault: Fault; requests: number };

const FLEETS: Record<string, (agent: number) => Temper> = {
  "obedient models": () => "obedient",
  "stubborn models": () => "stubborn",
  "both in turn": (agent) => (agent % 2 === 0 ? "obedient" : "stubborn"),
};

const embedder = openEmbedder(modelSettingsFromEnv(process.env));
// Without the model every warm repair would really be a cold one.
await embedder.embed(["ready"]);

async function repair(trade: Trade, fault: Fault, temper: Temper, memory?: RepairMemory): Promise<Run> {
  const { input, effects } = await businessOf(trade, fault, temper);
  return { ...(await repairFailure(input, { ...effects, memory })), fault, requests: effects.models.requests };
}

function summaryOf(runs: Run[]): Record<string, string> {
  const share = (holds: (run: Run) => unknown): string => `${runs.filter(holds).length}/${runs.length}`;
  const mean = (of: (run: Run) => number): number => runs.reduce((sum, run) => sum + of(run), 0) / runs.length;
  return {
    "first recall survives": share(
      ({ generations: [first] }) => first?.candidates[0]?.fromMemory && first.decisions[0]?.outcome === "survived",
    ),
    "fixed in generation 1": share(({ generations }) => generations[0]?.outcome === "fix_found"),
    fixed: share(({ winner }) => winner),
    generations: mean(({ generations }) => generations.length).toFixed(2),
    requests: mean(({ requests }) => requests).toFixed(0),
  };
}

for (const [fleet, temperOf] of process.argv[2] === "recall" ? [] : Object.entries(FLEETS)) {
  const store = fakeFixStore();
  const memory = openMemory(store, embedder);
  const [cold, warm]: [Run[], Run[]] = [[], []];
  for (const [agent, trade] of TRADES.entries()) {
    for (const fault of FAULTS) {
      const source = { agentId: trade.name, agentName: trade.name, repairId: `${trade.name} ${fault}` };
      const run = await repair(trade, fault, temperOf(agent), memory.forRepair(source));
      if (run.winner) await decideFix(store, source.repairId, run.winner.patch, { decision: "promoted" });
      if (agent === 0) continue;
      warm.push(run);
      cold.push(await repair(trade, fault, temperOf(agent)));
    }
  }
  const byFault = FAULTS.map((fault) => [`warm: ${fault}`, summaryOf(warm.filter((run) => run.fault === fault))]);
  console.log(`\n${TRADES.length} trades, ${fleet}`);
  console.table({ cold: summaryOf(cold), warm: summaryOf(warm), ...Object.fromEntries(byFault) });
}

console.log("\nRecall from SQLite");
for (const wordings of [100, 10_000]) {
  const folder = await mkdtemp(join(tmpdir(), "regraft-bench-"));
  const { db, close } = await openStore(folder, "");
  console.log(await timeRecall(fixStore(db), embedder, 10_000, wordings));
  await close();
  await rm(folder, { recursive: true });
}
