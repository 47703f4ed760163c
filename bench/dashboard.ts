// Times every page and view of the built dashboard, idle and under load, and weighs each page's script.
// Build first, then: npx tsx bench/dashboard.ts [--samples 20] [--only PATTERN] [--data FOLDER] [tenth full]
// `--data` names a store that is seeded already. With DATABASE_URL, give one size: there is one database.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { required } from "@/lib/input/invariant";
import { openStore } from "@/lib/store/open-store";
import { shopScript } from "@/test/bike-shop";
import { startFakeOpenAi } from "@/test/fake-openai";
import { prepareLoad, startLoad } from "./dashboard/load";
import { type Request, requestsFor } from "./dashboard/requests";
import { SIZES, seedStore } from "./dashboard/seed-store";
import { type Server, serve } from "./dashboard/serve";

const TARGET_MS = 200;
const MODEL_LATENCY_MS = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    samples: { type: "string", default: "20" },
    only: { type: "string", default: "" },
    data: { type: "string" },
  },
});
const sizes = (positionals.length > 0 ? positionals : ["tenth", "full"]) as (keyof typeof SIZES)[];
const results: Record<string, Record<string, number>> = {};

function record(name: string, column: string, value: number): void {
  results[name] = { ...results[name], [column]: Math.round(value) };
}

/** Goes round the requests, so that each meets every phase of whatever else is running. */
async function time(server: Server, requests: Request[], column: string, samples: number): Promise<void> {
  const times = requests.map((): number[] => []);
  for (let round = 0; round < samples; round++) {
    for (const [index, { path }] of requests.entries()) {
      const started = performance.now();
      await server.get(path);
      times[index]?.push(performance.now() - started);
    }
  }
  for (const [index, { name }] of requests.entries())
    record(name, column, required(times[index]?.sort((a, b) => a - b)[Math.ceil(0.95 * samples) - 1], "a time"));
}

/** The scripts that the page's HTML names, each gzipped. One that only old browsers load is left out. */
async function weigh(server: Server, { name, path }: Request): Promise<void> {
  const html = String(await server.get(path)).replace(/<script[^>]*noModule[^>]*>/gi, "");
  let bytes = 0;
  for (const script of new Set(html.match(/static\/chunks\/[^"\\]+\.js/g)))
    bytes += gzipSync(await server.get(`/_next/${script}`)).length;
  record(name, "script KB", bytes / 1000);
}

async function measure(size: keyof typeof SIZES, folder: string, modelUrl: string): Promise<void> {
  const store = await openStore(folder);
  if (!values.data) await seedStore(store.db, required(SIZES[size], `the size ${size}`));
  const requests = (await requestsFor(store.db)).filter(({ name }) => name.match(values.only));
  const load = await prepareLoad(store);
  await store.close();
  const server = await serve(folder, modelUrl);
  try {
    await time(server, requests, `${size} first`, 1);
    await time(server, requests, `${size} idle`, Number(values.samples));
    const stop = startLoad(server.origin, load);
    await time(server, requests, `${size} busy`, Number(values.samples));
    console.log(`${size}: while busy, ${await stop()}.`);
    if (size === sizes.at(-1)) for (const request of requests.filter(({ page }) => page)) await weigh(server, request);
  } finally {
    await server.stop();
  }
}

const model = await startFakeOpenAi(async (request: Parameters<typeof shopScript>[0]) =>
  setTimeout(MODEL_LATENCY_MS, shopScript(request)),
);
for (const size of sizes) {
  const folder = values.data ?? (await mkdtemp(join(tmpdir(), "regraft-dashboard-")));
  await measure(size, folder, model.baseUrl).finally(() => values.data ?? rm(folder, { recursive: true }));
}
await model.close();
console.log("Milliseconds at the 95th percentile. `first` is the one request after the server starts.");
console.table(results);
const slow = Object.entries(results).filter(([, row]) =>
  Object.entries(row).some(([column, ms]) => /idle|busy/.test(column) && ms > TARGET_MS),
);
console.log(`Over ${TARGET_MS} ms: ${slow.map(([name]) => name.trim()).join(", ") || "none"}.`);
