// How often the gate and a majority vote keep good, useless and harmful patches, and for how many requests.
//   npx tsx bench/gate-decisions.ts [--repairs 300] [--seed 1] [--thorough] [--in-process] [--why] [calls=50,noisy=0.5 ...]

import { parseArgs } from "node:util";
import { spendOn } from "@/lib/engine/models/cost";
import type { Usage } from "@/lib/engine/models/estimate";
import { dollars } from "@/lib/engine/models/spend";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { drawCalls, majorityVote, usageOfMajorityVote } from "./gate/baseline";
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

/** As gpt-4.1, with no cache. */
const PRICE = { input: 2, output: 8 };

class Score {
  private readonly kept = new Map<string, boolean[]>(KINDS.map((kind) => [kind, []]));

  add({ harm }: World, kept: boolean[]): void {
    for (const [index, kind] of ["good", "useless", harm].entries()) this.kept.get(kind)?.push(kept[index] ?? false);
  }

  toString(): string {
    return [...this.kept.values()]
      .map((all) => `${((100 * all.filter(Boolean).length) / all.length).toFixed(1)}%`)
      .join(" | ");
  }
}

function meanOf(runs: Usage[]): Usage {
  const mean = (field: keyof Usage): number => runs.reduce((sum, run) => sum + run[field], 0) / runs.length;
  return { requests: mean("requests"), inputTokens: mean("inputTokens"), outputTokens: mean("outputTokens") };
}

function describe(used: Usage, baseline: Usage): string {
  const { requests, inputTokens } = used;
  const cost = dollars(spendOn(used, PRICE).cost);
  const saving = `${(baseline.requests / requests).toFixed(1)}×`;
  return [Math.round(requests).toLocaleString("en"), `${(inputTokens / 1e6).toFixed(2)}M`, cost, saving].join(" | ");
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

const COLUMNS = ["Setting", "Gate", ...KINDS, "Requests", "Input tokens", "Cost", "Fewer"];
console.log(`| ${COLUMNS.join(" | ")} |\n${"|---".repeat(COLUMNS.length)}|`);
for (const changes of positionals.length > 0 ? positionals : ["calls=50", "calls=200", "calls=200,n=0"]) {
  const [majority, gate] = [new Score(), new Score()];
  const runs: GateRun[] = [];
  for (let repair = 0; repair < Number(options.repairs); repair++) {
    const random = seededRandom(Number(options.seed) * 100_003 + repair);
    const world = makeWorld(settingOf(changes), HARMS[repair % HARMS.length] ?? HARMS[0], random);
    majority.add(world, await majorityVote(world, drawCalls(world, random), CONCURRENCY));
    const run = await runGateOn(world, random);
    const kept = run.candidates.map(({ outcome }) => outcome === "survived");
    runs.push(run);
    gate.add(world, kept);
    if (options.why && kept[2]) console.error(`A patch that ${world.harm} was kept: ${run.candidates[2]?.reason}`);
    if (options.why && !kept[0]) console.error(`A good patch was lost: ${run.candidates[0]?.reason}`);
  }
  const { plain, grouped } = await usageOfMajorityVote(makeWorld(settingOf(changes), HARMS[0], seededRandom(1)));
  console.log(`| ${changes} | majority of 3 | ${majority} | ${describe(plain, plain)} |`);
  console.log(`| | the same with n | ${KINDS.map(() => "").join(" | ")} | ${describe(grouped, plain)} |`);
  console.log(`| | ${options.thorough ? "thorough" : "standard"} | ${gate} | ${describe(meanOf(runs), plain)} |`);
  const close = runs.filter(({ estimated, requests }) => Math.abs(Math.log2(estimated / requests)) <= 1).length;
  console.error(
    `The estimate was within a factor of two in ${close} of ${runs.length} repairs; the first was ${runs[0]?.estimated}.`,
  );
}
