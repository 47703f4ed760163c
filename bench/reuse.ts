// What a replay asks of the models with and without other replays' tries: npx tsx bench/reuse.ts [calls for each item]

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { required } from "@/lib/base/invariant";
import { addAgent } from "@/lib/features/agents/add-files";
import { promote } from "@/lib/features/release/promote";
import { replayOnLive } from "@/lib/features/repair/replay-again";
import { startRepair } from "@/lib/features/repair/start-repair";
import { replayTogether } from "@/lib/features/together/replay-together";
import { startWorker } from "@/lib/server/worker/worker";
import { openStore } from "@/lib/store/open-store";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { DEFAULT_LIMITS } from "@/lib/store/settings/limits";
import { writeSettings } from "@/lib/store/settings/settings";
import { stored } from "@/lib/store/stored/stored";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { deskCall, deskCalls, desksFiles, desksScript } from "@/test/fixtures/three-desks";

const [wordings = 3] = process.argv.slice(2).map(Number);
const firsts = Array.from({ length: wordings }, (_, index) => deskCalls({}, "Um. ".repeat(index))).flat();
// A third of the callers go on to ask at the parts desk, so that a change to one desk is in another's history.
const calls = firsts.map((call, index) =>
  index % 3 === 2 && call.turns[0].node === "repairs"
    ? { ...call, turns: [...call.turns, ...deskCall("bell").turns] }
    : call,
);

const folder = await mkdtemp(join(tmpdir(), "regraft-bench-"));
const store = await openStore(folder);
const { db } = store;
const model = await startFakeOpenAi(desksScript);
model.several = "given";
const settings = { models: { ...SHOP_MODELS, baseUrl: model.baseUrl }, limits: DEFAULT_LIMITS };
await writeSettings(db, settings.models);

/** Works off the queue, and answers with the requests of the agent's model and of the judge's. */
async function work(): Promise<string> {
  model.requests.length = 0;
  const worker = startWorker(store, async () => settings);
  while ((await db.job.count({ where: ACTIVE })) > 0) await setTimeout(50);
  await worker.stop();
  const agent = model.requests.filter((request) => request.model === SHOP_MODELS.agentModel).length;
  return `${agent} + ${model.requests.length - agent}`;
}

/** Runs the same replay with reuse and without. */
async function compare(what: string, start: () => Promise<unknown>): Promise<void> {
  const figures: string[] = [];
  for (const reuses of [true, false]) {
    await start();
    const { id } = await db.repair.findFirstOrThrow({ where: { job: ACTIVE } });
    await db.repair.update({ where: { id }, data: { reuses } });
    const requests = await work();
    const passed = await db.candidate.count({ where: { generation: { repairId: id }, outcome: "survived" } });
    figures.unshift(`${requests}, ${passed} passed`);
    // Or the next row would take these tries.
    await db.repair.delete({ where: { id } });
  }
  console.log(`| ${what} | ${figures.join(" | ")} |`);
}

const { agentId } = await addAgent(db, desksFiles({}, calls));
await work();
for (const { id } of await db.failure.findMany()) await startRepair(db, id);
console.log(`Three repairs on ${calls.length} calls took ${await work()} requests, of the agent and of the judge.\n`);
const passed = await db.candidate.findMany({
  where: { operator: "add_tool_requirement", outcome: "survived" },
  include: { generation: true },
});
const patchOn = (desk: string): (typeof passed)[number] =>
  required(
    passed.find(({ body }) => stored("candidate", body).patch.node === desk),
    "the desk's patch",
  );

console.log("| Replay | Afresh | With reuse |\n|---|---|---|");
await compare("Three patches together", () =>
  replayTogether(db, { agentId, candidateIds: passed.map(({ id }) => id) }),
);
await promote(store, { candidateId: patchOn("repairs").id, seenLive: 1 }, { name: "Bench" });
await compare("A repair on v2, whose calls never meet v2's fix", () =>
  replayOnLive(db, patchOn("rentals").generation.repairId),
);
await compare("A repair on v2, where some calls do", () => replayOnLive(db, patchOn("parts").generation.repairId));

await model.close();
await store.close();
await rm(folder, { recursive: true });
