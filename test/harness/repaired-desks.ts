import { onTestFinished } from "vitest";
import { ensureOwner } from "@/lib/features/accounts/owner";
import { addAgent } from "@/lib/features/agents/add-files";
import { promote } from "@/lib/features/release/promote";
import { replayWithoutFix, takeFixOut } from "@/lib/features/release/take-fix-out";
import { startRepair } from "@/lib/features/repair/start-repair";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { syncNow } from "@/lib/features/sync/start-sync";
import { promoteTogether } from "@/lib/features/together/promote-together";
import { replayTogether } from "@/lib/features/together/replay-together";
import { liveVersion } from "@/lib/store/queries/versions";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { startShopDograh } from "@/test/fakes/dograh-bike-shop";
import { DOCUMENT_ID, SHOP_MODELS } from "@/test/fixtures/bike-shop";
import { DESK_PRICES, deskCalls, desksDefinition, desksFiles, desksScript, LOOKUP } from "@/test/fixtures/three-desks";
import { prepare } from "./prepared";
import { edited } from "./releasing";
import { OWNER, VIEWS } from "./views";
import { openWorkshop } from "./workshop";

/**
 * The three desks as a connected agent, or else from files. `patches` look prices up, one for each desk that is
 * `repaired`.
 */
export async function openDesks({
  script = desksScript,
  connected = true,
  repaired = ["repairs", "parts"],
  ...options
} = {}) {
  let playing = script;
  const workshop = await openWorkshop((request) => playing(request));
  const { db, keys, work, model } = workshop;
  model.several = "given";
  const dograh = await startShopDograh(desksDefinition(options));
  onTestFinished(dograh.fake.close);
  dograh.fake.documents.length = 0;
  dograh.fake.addDocument(DOCUMENT_ID, "prices.md", DESK_PRICES);
  for (const call of deskCalls(options)) dograh.addCall(call);
  async function connect() {
    const { connectionId } = await addConnection(
      keys,
      { url: dograh.fake.url, key: DOGRAH_KEY, readOnly: false },
      "Owner",
    );
    return connectAgent(keys, { connectionId, workflowId: 7, documents: [DOCUMENT_ID] }, "Owner");
  }
  let failures = [];
  const failureOf = (desk, isStale = false) =>
    failures.find(({ blame }) => {
      const { cause } = JSON.parse(blame);
      return cause.node === desk && (cause.kind === "prompt") === isStale;
    }).id;
  async function build() {
    await (connected ? connect() : addAgent(db, desksFiles(options)));
    await work();
    failures = await db.failure.findMany();
    for (const desk of repaired) await startRepair(db, failureOf(desk));
    await work();
  }
  await (script === desksScript ? prepare(workshop.store, ["desks", connected, repaired, options], build) : build());
  // Copied rows name the stand-in of the test that made them.
  await db.connection.updateMany({ data: { url: dograh.fake.url } });
  await ensureOwner(db);
  failures = await db.failure.findMany();
  const [{ agentId }] = failures;

  const page = (id) => VIEWS.failure(db, { id });
  const live = () => liveVersion(db, agentId);
  const patchOn = async (id) =>
    (await page(id)).repair.round.candidates.find(({ patch }) => patch.operator === "add_tool_requirement");
  async function sync() {
    await syncNow(db, agentId);
    await work();
  }
  return {
    ...workshop,
    dograh,
    agentId,
    failureOf,
    page,
    live,
    patchOn,
    sync,
    failures: repaired.map((desk) => failureOf(desk)),
    patches: await Promise.all(repaired.map((desk) => patchOn(failureOf(desk)))),
    /** From now on the models follow this script. */
    play(next) {
      playing = next;
    },
    statuses: (...ids) => Promise.all(ids.map(async (id) => (await page(id)).failure.status)),
    looksUp: async () =>
      (await live()).workflow.nodes.flatMap(({ id, data }) => (data.prompt.includes(LOOKUP) ? id : [])),
    promoteAlone: async ({ id }, input = {}) =>
      promote(keys, { candidateId: id, seenLive: (await live()).number, ...input }, OWNER),
    async together(...patches) {
      const id = await replayTogether(db, { agentId, candidateIds: patches.map((patch) => patch.id) });
      await work();
      return id;
    },
    release: async (repairId, input = {}) =>
      promoteTogether(keys, { repairId, seenLive: (await live()).number, ...input }, OWNER),
    async takeOut({ id }) {
      const repairId = await replayWithoutFix(db, agentId, id);
      await work();
      return takeFixOut(keys, { repairId, seenLive: (await live()).number }, OWNER);
    },
    /** A colleague publishes a draft that was begun on v1. */
    async publishOldDraft(id = "goodbye", data = { prompt: "[goodbye] Wish them well." }) {
      dograh.publish(edited(desksDefinition(options), id, data));
      await sync();
    },
    /** What the agent's model and the judge were asked during `act`. */
    async asked(act) {
      const before = model.requests.length;
      await act();
      const made = model.requests.slice(before);
      const agent = made.filter((request) => request.model === SHOP_MODELS.agentModel);
      const judged = made.filter(({ messages }) => messages[0].content.startsWith("You audit"));
      // A replay begins by asking whether the model gives several replies at once.
      return { agent: agent.slice(1), judged };
    },
  };
}
