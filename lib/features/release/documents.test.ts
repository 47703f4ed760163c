import { describe, expect, it } from "vitest";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import { withReplacements } from "@/lib/store/queries/replacements";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { newAgent } from "@/test/fakes/dograh-store";
import { DOCUMENT_ID, knowledgeFile } from "@/test/fixtures/bike-shop";
import { fileOf } from "@/test/fixtures/builders";
import { addStaleCall } from "@/test/fixtures/stale-copy";
import { dataOf, releasingShop, shopWithSecrets } from "@/test/harness/releasing";
import { OWNER, VIEWS } from "@/test/harness/views";
import { holdsPatch } from "./holds-patch";
import { replaceStaleCopy } from "./replace-stale-copy";

const stopOf = (release) =>
  release.then(
    () => expect.unreachable("It was released."),
    (error) => error.stop ?? Promise.reject(error),
  );
const PRICES = Buffer.from(knowledgeFile().bytes).toString();
const COSTS = "\n| Part | Price | Our cost |\n|---|---|---|\n| Bell | $9 | $3.17 |\n";
const uploaded = (fake) => fake.files.get(fake.documents[0].custom_metadata.s3_key).toString();

/** The agent has another document in Dograh, and not the one with the prices. */
async function waitingShop(text = PRICES) {
  const shop = await releasingShop({ repaired: false });
  shop.fake.documents.length = 0;
  shop.fake.addDocument(DOCUMENT_ID, "parts.md", "We sell bells.");
  await saveDocuments(shop.db, shop.agentId, [fileOf("prices.md", text)], null);
  await shop.work();
  const { survivor } = await shop.repair(shop);
  const release = (input = {}, actor = undefined) => shop.release({ candidateId: survivor.id, ...input }, actor);
  const agreed = async () => ({ upload: (await stopOf(release())).copies.map(({ hash }) => hash) });
  return { ...shop, release, agreed };
}

describe("a promotion that needs a document", () => {
  it("shows the text, and uploads just that, without the API key or what is not for callers", async () => {
    const { db, release, fake, live, writes, sync, agentId, audited } = await waitingShop(PRICES + COSTS);
    const [copy] = (await stopOf(release())).copies;
    expect([copy.leftOut, writes()]).toEqual([[expect.stringContaining("Our cost")], []]);

    expect(await release({ upload: [copy.hash] })).toBe(2);
    expect(uploaded(fake)).toBe(copy.text);
    expect(copy.text).toMatch(/Tune-up: \$85.*Bell.*\$9/s);
    expect(copy.text).not.toMatch(/3\.17|Our cost/);
    expect(dataOf(live(), "prices").document_uuids).toContain(fake.documents[0].document_uuid);
    expect(JSON.stringify(fake.storageRequests)).not.toContain(DOGRAH_KEY);
    expect((await audited("promotion"))[0].evidence).toContain(copy.hash);
    await sync();
    expect((await VIEWS.dograhCopies(db, { agentId })).map(({ name }) => name)).toEqual(["parts.md"]);
  });

  it("uploads nothing for another text's hash, by itself, or while something else is in the way", async () => {
    const { release, agreed, leaveDraft, writes } = await waitingShop();
    expect((await stopOf(release({ upload: ["0".repeat(64)] }))).kind).toBe("upload");
    const consent = await agreed();
    expect((await stopOf(release(consent, { name: "Regraft", automatic: true }))).kind).toBe("upload");
    leaveDraft();
    expect((await stopOf(release(consent))).kind).toBe("draft");
    expect(writes()).toEqual([]);
  });

  it("uploads nothing while it is open which price a caller pays", async () => {
    const { release } = await waitingShop(`${PRICES}\n| Part | List | Net |\n|---|---|---|\n| Bell | $9 | $7 |\n`);
    await expect(release()).rejects.toThrow("Which price does a caller pay");
  });

  it("publishes nothing when processing fails, says why, and can be tried again", async () => {
    const { release, agreed, fake, live, audited } = await waitingShop();
    const consent = await agreed();
    fake.processing = "fails";
    await expect(release(consent)).rejects.toThrow(/could not process prices.md: API key not configured.*v1 was live/);
    expect([live().version_number, (await audited("release_failed")).length]).toEqual([1, 1]);
    fake.processing = "works";
    expect([await release(consent), uploaded(fake)]).toEqual([2, PRICES]);
  });

  it("makes one release and one document of a double click", async () => {
    const { release, agreed, fake } = await waitingShop();
    const input = { ...(await agreed()), seenLive: 1 };
    expect(await Promise.all([release(input), release(input)])).toEqual([2, 2]);
    expect(fake.documents.map(({ filename }) => filename)).toEqual(["prices.md", "parts.md"]);
  });

  it("holds no rollback up while Dograh processes, and then stops at the version that went live", async () => {
    const { release, agreed, fake, publishEdit, restore } = await waitingShop();
    const consent = await agreed();
    fake.processing = "stalls";
    const promotion = stopOf(release(consent));
    await expect.poll(() => fake.documents.length).toBe(2);
    await publishEdit("goodbye", { prompt: "Bye." });
    expect(await restore(1)).toBe(3);
    fake.processing = "works";
    expect(await promotion).toMatchObject({ kind: "moved", live: 3 });
  });
});

describe("Dograh's stale copy of a document", () => {
  async function staleShop() {
    const shop = await releasingShop({
      repaired: false,
      calls: [],
      definition: shopWithSecrets({ documentOn: "prices" }),
    });
    const { db, keys, fake, agentId } = shop;
    fake.agents
      .set(8, newAgent("Second shop", shopDefinition()))
      .set(9, newAgent("Bakery", shopDefinition({ documentOn: null })));
    fake.documents[0].retrieval_mode = "full_document";
    await saveDocuments(db, agentId, [fileOf("prices.md", PRICES.replace("$85", "$95"))], null);
    addStaleCall(shop);
    await shop.sync();
    const { id: failureId } = await db.failure.findFirstOrThrow();
    return {
      ...shop,
      offer: async () => (await VIEWS.staleCopy(db, { failureId })).offer,
      resolvedIn: async () => (await db.failure.findFirstOrThrow()).resolvedIn,
      replace: async (input = {}, client = null) =>
        replaceStaleCopy(keys, { failureId, seenLive: await shop.number(), ...input }, { ...OWNER, client }),
    };
  }

  it("is replaced by a release that names who else uses it, resolves the failure, and can be rolled back", async () => {
    const { fake, live, offer, replace, restore, resolvedIn, sync, audited, writes } = await staleShop();
    expect(await offer()).toEqual({ document: "prices.md", mayBeNewer: false });
    const { copies, replaces } = await stopOf(replace());
    expect([replaces, writes()]).toEqual([{ names: ["prices.md"], otherAgents: ["Second shop"] }, []]);

    const input = { upload: [copies[0].hash], seenLive: 1 };
    expect([await replace(input), await replace(input)]).toEqual([2, 2]);
    expect(fake.documents).toMatchObject([{ retrieval_mode: "full_document" }, { document_uuid: DOCUMENT_ID }]);
    expect([dataOf(live(), "prices").document_uuids, uploaded(fake)]).toEqual([
      [fake.documents[0].document_uuid],
      expect.stringContaining("$95"),
    ]);
    expect([await resolvedIn(), await offer()]).toEqual([2, null]);
    expect((await audited("promotion"))[0].summary).toContain("replaces Dograh's copy of prices.md");

    await restore(1);
    await sync();
    expect([dataOf(live(), "prices").document_uuids, await resolvedIn()]).toEqual([[DOCUMENT_ID], null]);
    // Dograh has the text by now, and a person still sees it first.
    expect((await stopOf(replace())).kind).toBe("upload");
    expect([await replace({ upload: input.upload }), await resolvedIn(), fake.documents.length]).toEqual([4, 4, 2]);
  });

  it("is not brought back by an older patch, and is reported when a version from Dograh brings it back", async () => {
    const { db, agentId, live, replace, publishEdit, audited } = await staleShop();
    await replace({ upload: [(await stopOf(replace())).copies[0].hash] });
    const patch = {
      operator: "add_tool_requirement",
      node: "parts",
      text: "Look.",
      documents: [DOCUMENT_ID],
      tools: [],
      awaitsUpload: [],
    };
    const { documents } = await withReplacements(db, agentId, patch);
    expect(documents).toEqual(dataOf(live(), "prices").document_uuids);
    expect(holdsPatch(applyPatch(live().workflow_json, { ...patch, documents }), patch)).toBe(true);

    await publishEdit("prices", { document_uuids: [DOCUMENT_ID] });
    expect(await db.failure.findFirstOrThrow()).toMatchObject({ resolvedIn: null, undoneIn: 3 });
    expect((await audited("undone"))[0].summary).toContain("undone by v3");
    expect(await withReplacements(db, agentId, patch)).toEqual(patch);
  });

  it("names no other client's agent", async () => {
    const { replace } = await staleShop();
    expect((await stopOf(replace({}, "Bikes"))).replaces.otherAgents).toEqual(["1 agent that is not yours"]);
  });

  it("is not offered once Dograh has the verified one, and may be the newer when it has changed there", async () => {
    const { fake, offer, sync } = await staleShop();
    for (const [price, expected] of [
      ["$99", { document: "prices.md", mayBeNewer: true }],
      ["$95", null],
    ]) {
      fake.documents.length = 0;
      fake.addDocument(DOCUMENT_ID, "prices.md", PRICES.replace("$85", price));
      await sync();
      expect(await offer()).toEqual(expected);
    }
  });
});
