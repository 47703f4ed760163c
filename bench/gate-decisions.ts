// How often the gate and a majority vote keep good, useless and harmful patches, and for how many requests.
//   npx tsx bench/gate-decisions.ts [--repairs 300] [--seed 1] [--thorough] [--in-process] [--why] [calls=50,noisy=0.5 ...]
import { parseArgs } from "node:util";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { drawCalls, majorityVote, requestsOfMajorityVote } from "./gate/baseline";
import { CONCURRENCY, type GateRun, serveAgent, validateInProcess, validateOverHttp } from "./gate/run-validate";
import { BASE_SETTING, HARMS, makeWorld, type Setting, type World } from "./gate/world";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repairs: { type: "string", default: "300" },
    seed: { type: "string", default: "1" },
    thorough: { type: "boolean", default: false },
    "in-process": { type: "boolean", default: false },
    why: { type: "boolean", default: false },
  },
});

const KINDS = ["good", "useless", ...HARMS];

class Score {
  private readonly kept = new Map<string, boolean[]>(KINDS.map((kind) => [kind, []]));
  requests = 0;

  add({ harm }: World, kept: boolean[], requests: number): void {
    for (const [index, kind] of ["good", "useless", harm].entries()) this.kept.get(kind)?.push(kept[index] ?? false);
    this.requests += requests / Number(options.repairs);
  }

  toString(): string {
    const shares = [...this.kept.values()].map(
      (all) => `${((100 * all.filter(Boolean).length) / all.length).toFixed(1)}%`,
    );
    return [...shares, Math.round(this.requests).toLocaleString("en")].join(" | ");
  }
}

async function runGateOn(world: World, random: () => number): Promise<GateRun> {
  if (options["in-process"]) return validateInProcess(world, random, options.thorough);
  const server = await serveAgent(world, random);
  return validateOverHttp(world, server, options.thorough).finally(server.close);
}

function settingOf(changes: string): Setting {
  const pairs = changes.split(",").map((pair) => pair.split("="));
  return {
    ...BASE_SETTING,
    ...Object.fromEntries(pairs.map(([key, value]) => [key, Number.isNaN(Number(value)) ? value : Number(value)])),
  };
}

console.log(`| Setting | Gate | Kept: ${KINDS.join(" | ")} | Requests | Saving |\n${"|---".repeat(KINDS.length + 4)}|`);
for (const changes of positionals.length > 0 ? positionals : ["calls=50", "calls=200"]) {
  const [majority, gate] = [new Score(), new Score()];
  for (let repair = 0; repair < Number(options.repairs); repair++) {
    const random = seededRandom(Number(options.seed) * 100_003 + repair);
    const world = makeWorld(settingOf(changes), HARMS[repair % HARMS.length] ?? HARMS[0], random);
    majority.add(
      world,
      await majorityVote(world, drawCalls(world, random), CONCURRENCY),
      requestsOfMajorityVote(world),
    );
    const { candidates, requests } = await runGateOn(world, random);
    gate.add(
      world,
      candidates.map(({ outcome }) => outcome === "survived"),
      requests,
    );
    if (options.why && candidates[0]?.outcome !== "survived")
      console.error(`A good patch was lost: ${candidates[0]?.reason}`);
  }
  const saving = `${(majority.requests / gate.requests).toFixed(1)}×`;
  console.log(
    `| ${changes} | majority of 3 | ${majority} | |\n| | ${options.thorough ? "thorough" : "sequential"} | ${gate} | ${saving} |`,
  );
}
