import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Api } from "./api";
import type { Server } from "./serve";
import type { Subjects } from "./subjects";

const CALLS_AT_ONCE = 500;
const POLL_MS = 500;
const CALLS: object[] = readFileSync(join(import.meta.dirname, "../../examples/car-repair-shop/calls.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

type Items<Item> = { items: Item[] };

async function awaitJob(read: () => Promise<{ status: string }>): Promise<void> {
  while (["queued", "running"].includes((await read()).status)) await setTimeout(POLL_MS);
}

export function awaitEdit({ get }: Server, { EDIT }: Subjects): Promise<void> {
  return awaitJob(async () => JSON.parse(String(await get(`/api/views/edit?id=${EDIT}`))).replay.job);
}

async function sendCalls(api: Api, agentId: string, count: number): Promise<void> {
  const startedAt = new Date().toISOString();
  const calls = Array.from({ length: count }, (_, index) => ({
    ...CALLS[index % CALLS.length],
    ...{ id: randomUUID(), startedAt, simulated: false },
  }));
  await api(`/agents/${agentId}/calls`, { calls });
  while ((await api<Items<object>>(`/agents/${agentId}/calls?status=pending`)).items.length > 0)
    await setTimeout(POLL_MS);
}

/** A new call and a new version, so that nothing that the server keeps is current in the next round. */
export async function changeData(api: Api, { AGENT }: Subjects): Promise<void> {
  const { items } = await api<Items<{ id: string; connected: boolean; liveVersion: number }>>("/agents?perPage=100");
  for (const { id, liveVersion } of items.filter(({ connected }) => !connected))
    await api(`/agents/${id}/rollback`, { to: liveVersion - 1, seenLive: liveVersion });
  await sendCalls(api, AGENT, 1);
}

/** Imports into the biggest agent and repairs it, each over and over, until it is stopped. Then it says how much it did. */
export function startLoad(api: Api, { AGENT, OPEN }: Subjects): () => Promise<string> {
  let going = true;
  async function repeat(work: (times: number) => Promise<void>): Promise<number> {
    let times = 0;
    while (going) await work(times++);
    return times;
  }
  const imports = repeat(() => sendCalls(api, AGENT, CALLS_AT_ONCE));
  const repairs = repeat(async (times) => {
    const { id } = await api<{ id: string }>(`/failures/${OPEN[times % OPEN.length]}/repairs`, {});
    await awaitJob(() => api(`/repairs/${id}`));
  });
  return async () => {
    going = false;
    return `${(await imports) * CALLS_AT_ONCE} calls were imported and checked, and ${await repairs} repairs ran`;
  };
}
