import { required } from "@/lib/base/invariant";
import { briefOf } from "@/lib/engine/evolve/repair-failure";
import type { FixRow, FixStore } from "@/lib/engine/memory/fix-store";
import { openMemory } from "@/lib/engine/memory/open-memory";
import { ruleIdOf, stableId } from "@/lib/engine/memory/rules/rule";
import { familyOf, type Shape, shapeKey, shapeOf } from "@/lib/engine/memory/shape";
import type { Embedder } from "@/lib/engine/models/embeddings/embedder";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { businessOf } from "./business";
import { FAULTS } from "./scripted-agent";
import { TRADES } from "./trades";

const ROLES = ["greeting", "information_retrieval", "clarification", "confirmation", "escalation", "closing"] as const;
const WORDS = "always simply just please clearly directly first now politely briefly".split(" ");
const RECALLS = 200;

/** Times the whole recall, lint included, among made-up patches of the six shapes and their neighbours. */
export async function timeRecall(
  store: FixStore,
  embedder: Embedder,
  patches: number,
  wordings: number,
): Promise<string> {
  const random = seededRandom(1);
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)] as T;
  const trade = required(TRADES[0], "a trade");
  const briefs = await Promise.all(
    FAULTS.map(async (fault) => briefOf((await businessOf(trade, fault, "obedient")).input)),
  );
  for (let index = 0; index < patches; index++) {
    const usual = shapeOf(pick(briefs));
    const shape: Shape = random() < 0.5 ? usual : { ...usual, role: pick(ROLES), valueAsserted: random() < 0.5 };
    const words = [...String(index % wordings)].map((digit) => WORDS[Number(digit)]).join(" ");
    const rule = { operator: "append_constraint", place: "blamed_node", wording: `Check {thing} ${words}.` } as const;
    const replay = pick(["survived", "rejected", "rejected", "inconclusive"] as const);
    const row: FixRow = {
      id: stableId(String(index)),
      family: familyOf(shape),
      shape: shapeKey(shape),
      ruleId: ruleIdOf(rule),
      rule: JSON.stringify(rule),
      agentId: `agent-${index % 50}`,
      agentName: "Agent",
      repairId: `repair-${index}`,
      recalled: false,
      replay,
      decision: replay === "survived" ? pick(["none", "promoted", "promoted"] as const) : "none",
      reason: "",
      indexedIn: "",
    };
    await store.upsertFix(row, {});
  }
  const memory = openMemory(store, embedder);
  await memory.catchUp();

  const source = { agentId: "new", agentName: "New", repairId: "new" };
  const measure = async (open: () => typeof memory): Promise<string> => {
    const times: number[] = [];
    const before = process.cpuUsage();
    for (let round = 0; round < RECALLS; round++) {
      const start = performance.now();
      required((await open().forRepair(source).recall(pick(briefs))).candidate, "a recalled fix");
      times.push(performance.now() - start);
    }
    const { user, system } = process.cpuUsage(before);
    const processor = ((user + system) / 1000 / RECALLS).toFixed(1);
    const at = (share: number): string | undefined => times.sort((a, b) => a - b)[RECALLS * share]?.toFixed(1);
    return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, ${processor} ms of processor time`;
  };
  const [kept, fresh] = [await measure(() => memory), await measure(() => openMemory(store, embedder))];
  return `${patches} patches in ${wordings} wordings: ${kept}; embedding the signature anew: ${fresh}`;
}
