import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { ensureOwner, OWNER_ID } from "@/lib/auth/owner";
import { createToken } from "@/lib/auth/tokens";
import { addAgent } from "@/lib/jobs/add-files";
import type { Keys } from "@/lib/server/keys";
import { priceCall, shopFiles } from "@/test/bike-shop";

const CALLS_AT_ONCE = 500;
const POLL_MS = 250;

export type Load = { token: string; importing: string; repairing: string };

/** Adds two small agents, one to import into and one to repair, and a token for doing so. */
export async function prepareLoad(keys: Keys): Promise<Load> {
  const add = async (name: string): Promise<string> => (await addAgent(keys.db, shopFiles({ name }))).agentId;
  await ensureOwner(keys.db);
  const token = await createToken(
    keys,
    { name: "Benchmark", role: "admin", client: null },
    { id: OWNER_ID, name: "Owner", role: "owner", client: null },
  );
  return { token, importing: await add("Importing"), repairing: await add("Repairing") };
}

/** Imports calls and repairs a failure, each over and over, until it is stopped. Then it says how much it did. */
export function startLoad(origin: string, { token, importing, repairing }: Load): () => Promise<string> {
  let going = true;
  async function api<Answer>(path: string, body?: object): Promise<Answer> {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(`${origin}/api/v1${path}`, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }
  async function repeat(work: () => Promise<void>): Promise<number> {
    let times = 0;
    for (; going; times++) await work();
    return times;
  }
  const first = async (path: string): Promise<{ id: string; status: string } | undefined> =>
    (await api<{ items: { id: string; status: string }[] }>(path)).items[0];
  const imports = repeat(async () => {
    const calls = Array.from({ length: CALLS_AT_ONCE }, () => priceCall(randomUUID()));
    await api(`/agents/${importing}/calls`, { calls });
    while (going && (await first(`/agents/${importing}/calls?status=pending`))) await setTimeout(POLL_MS);
  });
  const repairs = repeat(async () => {
    const failure = (): ReturnType<typeof first> => first(`/failures?agentId=${repairing}`);
    await api(`/failures/${(await failure())?.id}/repairs`, {});
    while (going && (await failure())?.status === "repairing") await setTimeout(POLL_MS);
  });
  return async () => {
    going = false;
    return `${(await imports) * CALLS_AT_ONCE} calls were imported, and ${await repairs} repairs started`;
  };
}
