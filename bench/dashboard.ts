// Times every page, view and API read of the built dashboard, idle and under load, and weighs each page's script.
// Build first, then: npx tsx bench/dashboard.ts [--samples 20] [--only PATTERN] [--data FOLDER] [--wait 5] [tenth full]
// `--data` names a store that is seeded already, and changes it. `--wait` is the seconds between the server's printing
// its link and the first request. With DATABASE_URL, give one size: there is one database.
import { mkdtemp, rm } from "node:fs/promises";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { required } from "@/lib/base/invariant";
import { openStore } from "@/lib/store/open-store";
import { startFakeDograh } from "@/test/fakes/dograh";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { shopScript } from "@/test/fixtures/bike-shop";
import { adminToken, apiAt } from "./dashboard/api";
import { fillStore, type SIZES } from "./dashboard/fill-store";
import { awaitEdit, changeData, startLoad } from "./dashboard/load";
import { addressOf, REQUESTS } from "./dashboard/requests";
import { type Server, serve } from "./dashboard/serve";
import { prepareSubjects } from "./dashboard/subjects";

const TARGET_MS = 200;
const MODEL_LATENCY_MS = 20;
/** Jobs stand still for a request, so with no pause between requests they would hardly run. */
const PAUSE_MS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    samples: { type: "string", default: "20" },
    only: { type: "string", default: "" },
    data: { type: "string" },
    wait: { type: "string", default: "5" },
  },
});
const sizes = (positionals.length > 0 ? positionals : ["tenth", "full"]) as (keyof typeof SIZES)[];
const requests = REQUESTS.filter(({ name }) => name.match(values.only));
const results: Record<string, Record<string, number>> = {};

function record(name: string, column: string, value: number): void {
  results[name] = { ...results[name], [column]: Math.round(value) };
}

/** The scripts that the page's HTML names, each gzipped. One that only old browsers load is left out. */
async function weigh(server: Server, path: string): Promise<number> {
  const html = String(await server.get(path)).replace(/<script[^>]*noModule[^>]*>/gi, "");
  let bytes = 0;
  for (const script of new Set(html.match(/static\/chunks\/[^"\\]+\.js/g)))
    bytes += gzipSync(await server.get(`/_next/${script}`)).length;
  return bytes;
}

async function measure(size: keyof typeof SIZES, folder: string): Promise<void> {
  const store = await openStore(folder);
  if (!values.data) await fillStore(store, size);
  const subjects = await prepareSubjects(store, dograh);
  const tokens = { reading: await adminToken(store), working: await adminToken(store) };
  await store.close();
  // A server of its own replays the edit, so that the one that is timed has answered nothing yet.
  const earlier = await serve(folder, model.baseUrl);
  await awaitEdit(earlier, subjects).finally(earlier.stop);
  const starting = performance.now();
  const server = await serve(folder, model.baseUrl);
  console.log(`${size}: the server started in ${((performance.now() - starting) / 1000).toFixed(1)} s.`);
  const api = apiAt(server.origin, tokens.working);
  let round = 0;

  /** Goes round the requests, so that each meets every phase of whatever else is running. */
  async function time(column: string, samples: number, between?: () => Promise<void>): Promise<void> {
    const times = requests.map((): number[] => []);
    for (const last = round + samples; round < last; round++) {
      await between?.();
      for (const [index, request] of requests.entries()) {
        if (column === "busy") await setTimeout(PAUSE_MS);
        const started = performance.now();
        await server.get(addressOf(request, subjects, round), request.kind === "api" ? tokens.reading : undefined);
        times[index]?.push(performance.now() - started);
      }
    }
    for (const [index, { name }] of requests.entries()) {
      const at = (share: number): number =>
        required(times[index]?.toSorted((a, b) => a - b)[Math.ceil(share * samples) - 1], "a time");
      if (column === "idle") record(name, `${size} median`, at(0.5));
      record(name, `${size} ${column}`, at(0.95));
    }
    console.log(`${size}: after the ${column} rounds, the load average is ${loadavg()[0]?.toFixed(1)}.`);
  }

  try {
    await setTimeout(Number(values.wait) * 1000);
    await time("first", 1);
    await time("idle", Number(values.samples), () => changeData(api, subjects));
    const stop = startLoad(api, subjects);
    await time("busy", Number(values.samples));
    console.log(`${size}: while busy, ${await stop()}.`);
    for (const page of size === sizes.at(-1) ? requests.filter(({ kind }) => kind === "page") : [])
      record(page.name, "script KB", (await weigh(server, addressOf(page, subjects, 0))) / 1000);
  } finally {
    await server.stop();
  }
}

const dograh = await startFakeDograh();
const model = await startFakeOpenAi(async (request: Parameters<typeof shopScript>[0]) =>
  setTimeout(MODEL_LATENCY_MS, shopScript(request)),
);
for (const size of sizes) {
  const folder = values.data ?? (await mkdtemp(join(tmpdir(), "regraft-dashboard-")));
  await measure(size, folder).finally(() => values.data ?? rm(folder, { recursive: true }));
}
await Promise.all([model.close(), dograh.close()]);
console.log("Milliseconds. `idle` and `busy` are 95th percentiles, and `first` is the one request after a start.");
console.table(results);
for (const phase of ["first", "idle", "busy"]) {
  const slow = Object.entries(results).filter(([, row]) =>
    sizes.some((size) => Number(row[`${size} ${phase}`]) > TARGET_MS),
  );
  console.log(`Over ${TARGET_MS} ms, ${phase}: ${slow.map(([name]) => name.trim()).join(", ") || "none"}.`);
}
