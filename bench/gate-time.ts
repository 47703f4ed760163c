// Wall time of one repair against a majority vote, with 300 ms a request, and Regraft's own time with none.
//   npx tsx bench/gate-time.ts [calls]
import { openModels } from "@/lib/engine/models/open-models";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { majorityVote, playCalls } from "./gate/baseline";
import { CONCURRENCY, serveAgent, validateInProcess, validateOverHttp } from "./gate/run-validate";
import { BASE_SETTING, HARMS, makeWorld, type World } from "./gate/world";

const LATENCY = 300;
const setting = { ...BASE_SETTING, calls: Number(process.argv[2] ?? BASE_SETTING.calls) };
const random = seededRandom(1);
const worlds = [...HARMS, ...HARMS].map((harm) => makeWorld(setting, harm, random));

async function measure(name: string, subjects: World[], run: (world: World) => Promise<number>): Promise<number> {
  const start = performance.now();
  let requests = 0;
  for (const world of subjects) requests += await run(world);
  const elapsed = performance.now() - start;
  const each = `${(elapsed / subjects.length / 1000).toFixed(1)} s and ${Math.round(requests / subjects.length)} requests`;
  console.log(`${name}: ${each} a repair, ${(elapsed / requests).toFixed(2)} ms a request`);
  return elapsed / subjects.length;
}

async function overHttp(world: World, latency: number): Promise<number> {
  const server = await serveAgent(world, random, latency);
  return (await validateOverHttp(world, server, false).finally(server.close)).requests;
}

await measure("The engine alone", worlds, async (world) => (await validateInProcess(world, random, false)).requests);
await measure("regraft validate with no latency, start-up and the server included", worlds, (world) =>
  overHttp(world, 0),
);
const gate = await measure(`regraft validate at ${LATENCY} ms`, worlds, (world) => overHttp(world, LATENCY));
const majority = await measure(`A majority of 3 at ${LATENCY} ms`, worlds.slice(0, 1), async (world) => {
  const server = await serveAgent(world, random, LATENCY);
  const models = openModels(
    { baseUrl: server.baseUrl, agentModel: "scripted", concurrency: CONCURRENCY },
    { maxRequests: Number.MAX_SAFE_INTEGER },
  );
  await majorityVote(world, await playCalls(world, models.agent), CONCURRENCY).finally(server.close);
  return server.requests.length;
});
console.log(`${(majority / gate).toFixed(1)} times less wall time, with ${CONCURRENCY} requests in flight`);
