import { setTimeout } from "node:timers/promises";
import { openStore } from "@/lib/store/open-store";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { shopScript } from "@/test/fixtures/bike-shop";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { faultsIn } from "./faults";
import { until } from "./processes";
import { openShops, type Shop } from "./shops";
import { type Step, stepsOf } from "./steps";
import { startTeam } from "./team";

const MODEL_LATENCY_MS = 20;
const JOBS_LEFT = `SELECT 1 FROM "Job" WHERE status IN ('queued', 'running')`;

/** `kills` says of each what it hit, as in "worker during repair". */
type Result = { kills: string[]; faults: string[] };

/**
 * Takes shop after shop through its steps, and kills a process at a random moment of each step until `count` kills
 * have hit unfinished work. The first shop is left alone, which shows how long each step takes.
 */
export async function crashRun(folder: string, url: string, count: number, seed: number): Promise<Result> {
  const random = seededRandom(seed);
  const model = await startFakeOpenAi((request) => setTimeout(MODEL_LATENCY_MS, shopScript(request)));
  const place = { folder, url, modelUrl: model.baseUrl };
  const { shops, token } = await openShops(place, Math.ceil(count / 3) + 3);
  const team = await startTeam(place, token);
  const idle = (): Promise<void> => until("the jobs", async () => (await team.sql.query(JOBS_LEFT)).length === 0);
  const taken: Shop[] = [];
  const lengths = new Map<string, number>();
  const result: Result = { kills: [], faults: [] };

  async function take({ name, hasJobs, ask, isOver, ending }: Step): Promise<void> {
    const [moment, role] = [random(), random() < 0.5 && url && hasJobs ? "worker" : "serve"] as const;
    const everyMs = hasJobs ? 20 : 5;
    let [start, isAnswered, hasFailed] = [performance.now(), false, false];
    const asking = ask().then(() => (isAnswered = true));
    asking.catch(() => (hasFailed = true));
    // Every other shop is hit in the ending.
    const stretch = ending && taken.length % 2 === 0 ? ending : undefined;
    if (stretch) {
      await until(stretch.name, async () => hasFailed || stretch.isBegun(), everyMs);
      start = performance.now();
    }
    const timed = `${name} ${stretch?.name}`;
    const length = lengths.get(timed);
    const killAt = length && result.kills.length < count ? start + moment * length : Number.POSITIVE_INFINITY;
    if (killAt === Number.POSITIVE_INFINITY) await asking;
    const isDone = async (): Promise<boolean> => isAnswered && isOver();
    await until(name, async () => performance.now() >= killAt || isDone(), everyMs);
    if (await isDone()) return void lengths.set(timed, performance.now() - start);
    const hit = ending?.isBegun() && ending.name;
    result.kills.push(`${role === "serve" ? "server" : role} during ${name}${hit ? `: ${hit}` : ""}`);
    await team.kill(role);
    await asking.catch((error: unknown) => (error instanceof TypeError ? ask() : Promise.reject(error)));
    await until(`${name} after a kill`, isOver);
  }

  let log = "";
  try {
    await idle();
    for (const shop of shops) {
      if (result.kills.length >= count) break;
      taken.push(shop);
      for (const step of stepsOf(shop, team.sql, team.post)) await take(step);
    }
    await idle();
  } catch (error) {
    result.faults.push(String(error));
  } finally {
    log = await team.stop();
    await Promise.all([model.close(), ...shops.map(({ fake }) => fake.close())]);
  }
  const { db, close } = await openStore(folder, url);
  const errors = log.split("\n").filter((line) => line.includes('"level":"error"'));
  result.faults.push(...errors, ...(await faultsIn(db, taken, log).finally(close)));
  return result;
}
