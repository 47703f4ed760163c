import { setTimeout } from "node:timers/promises";
import { ensureOwner, OWNER_ID } from "@/lib/features/accounts/owner";
import { createToken } from "@/lib/features/accounts/tokens";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { makeCueSecret } from "@/lib/features/sync/cue";
import { openStore } from "@/lib/store/open-store";
import { writeSettings } from "@/lib/store/settings/settings";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import type { FakeDefinition } from "@/test/fakes/dograh-store";
import { DOCUMENT_ID } from "@/test/fixtures/bike-shop";
import type { Place } from "./processes";

export type Shop = Awaited<ReturnType<typeof startShopDograh>> & {
  agentId: string;
  cueSecret: string;
  draftAfterPromotion?: FakeDefinition;
};

const DOGRAH_LATENCY_MS = 10;

/** Connects agents, each on a stand-in Dograh of its own, and makes a token for the HTTP API. */
export async function openShops(
  { folder, url }: Pick<Place, "folder" | "url">,
  count: number,
): Promise<{ shops: Shop[]; token: string }> {
  const store = await openStore(folder, url);
  try {
    const shops: Shop[] = [];
    while (shops.length < count) {
      const shop = await startShopDograh();
      shop.fake.interfere = () => setTimeout(DOGRAH_LATENCY_MS, undefined);
      const { connectionId } = await addConnection(
        store,
        { url: shop.fake.url, key: DOGRAH_KEY, readOnly: false },
        "Owner",
      );
      const agentId = await connectAgent(store, { connectionId, workflowId: 7, documents: [DOCUMENT_ID] }, "Owner");
      shops.push({ ...shop, agentId, cueSecret: await makeCueSecret(store.db, connectionId, "Owner") });
    }
    // A promotion would start repairs of the other shops, and each shop's work is counted.
    await writeSettings(store.db, { probesOthers: false });
    await ensureOwner(store.db);
    const owner = { id: OWNER_ID, name: "Owner", role: "owner", client: null } as const;
    return { shops, token: await createToken(store, { name: "Tests", role: "admin", client: null }, owner) };
  } finally {
    await store.close();
  }
}
