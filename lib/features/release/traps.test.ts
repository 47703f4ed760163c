import { describe, expect, it } from "vitest";
import { Refusal } from "@/lib/base/refusal";
import { publishDraft } from "@/test/fakes/dograh-store";
import { DOCUMENT_ID, knowledgeFile } from "@/test/fixtures/bike-shop";
import { node } from "@/test/fixtures/builders";
import { dataOf, edited, releasingShop, shopWithSecrets, without } from "@/test/harness/releasing";
import { VIEWS } from "@/test/harness/views";

const LOOKUP = "retrieve_from_knowledge_base";
const stopOf = (release) =>
  release.then(
    () => expect.unreachable("It was released."),
    (error) => error.stop,
  );

/** A shop whose v2, published in Dograh, differs from v1 in one prompt. */
async function changedShop(definition = undefined) {
  const shop = await releasingShop({ repaired: false, calls: [], definition });
  await shop.publishEdit("prices", { prompt: "Guess." });
  return shop;
}

describe("a key has no scopes", () => {
  it("so a read-only connection sends no write", async () => {
    const { db, restore, writes } = await changedShop();
    await db.connection.updateMany({ data: { readOnly: true } });
    await expect(restore(1)).rejects.toThrow("read-only");
    expect(writes()).toEqual([]);
  });
});

describe("there is one draft slot, and fetching a workflow gives the draft", () => {
  it("so a draft stops a promotion, and with consent is neither shipped nor lost, settings included", async () => {
    const { db, release, leaveDraft, live, draft, writes } = await releasingShop();
    const theirs = leaveDraft();
    expect(await stopOf(release())).toMatchObject({ kind: "draft", live: 1, changes: [{ after: "Unfinished." }] });
    expect(writes()).toEqual([]);

    expect(await release({ keepDraft: true })).toBe(2);
    expect(dataOf(live(), "prices").prompt).toContain(LOOKUP);
    expect([dataOf(live(), "goodbye").prompt, live().workflow_configurations]).toEqual(["Say goodbye.", {}]);
    expect(draft()).toMatchObject(theirs);
    expect([await db.releaseIntent.count(), (await db.dograhLink.findFirst()).hasDraft]).toEqual([0, true]);
  });

  it("so a rollback saves the draft and puts it back, unasked", async () => {
    const { restore, leaveDraft, live, draft } = await changedShop();
    const theirs = leaveDraft();
    expect(await restore(1)).toBe(3);
    expect(live().workflow_json).toEqual(shopWithSecrets());
    expect(draft()).toMatchObject(theirs);
  });

  it("so a draft that is saved just after ours is not published", async () => {
    const { restore, leaveDraft, fake, live, draft, writes } = await changedShop();
    fake.interfere = ({ method }) => void (method === "GET" && writes().length === 1 && leaveDraft());
    await expect(restore(1)).rejects.toThrow(/someone may be editing it.*v2 is live/);
    expect([live().version_number, dataOf(draft(), "goodbye").prompt]).toEqual([2, "Unfinished."]);
  });

  it("so a draft that slips into the publish itself is reported, and is not recorded as our release", async () => {
    const { db, restore, leaveDraft, fake, number, audited } = await changedShop();
    fake.interfere = ({ method }) => void (method === "POST" && leaveDraft());
    await expect(restore(1)).rejects.toThrow(/is not this release.*v3 is live/);
    expect([await number(), await db.release.count(), (await audited("release_failed")).length]).toEqual([3, 0, 1]);
  });

  it("so a live version that moved stops the promotion and shows the difference", async () => {
    const { release, publish, live, number, writes, view } = await releasingShop();
    publish(edited(live().workflow_json, "parts", { prompt: "Sell parts." }));
    expect(await stopOf(release())).toMatchObject({ kind: "moved", from: 1, live: 2, changes: [{ id: "parts" }] });
    await expect(release()).rejects.toThrow("Replay it on v2");
    expect([await number(), writes(), (await view()).repair.outdated]).toEqual([2, [], true]);
  });
});

describe("no endpoint discards a draft", () => {
  it("so ours is taken out again when Dograh refuses to publish, and blocks nothing afterwards", async () => {
    const { restore, fake, live, draft, audited } = await changedShop();
    fake.interfere = ({ method }) => (method === "POST" ? [422, { detail: "Not valid" }] : undefined);
    await expect(restore(1)).rejects.toThrow(/was not published.*Not valid.*v2 is live/);
    expect(draft().workflow_json).toEqual(live().workflow_json);
    expect(await audited("release_failed")).toMatchObject([{ by: "Owner", summary: expect.stringContaining("v2 is") }]);
    fake.interfere = () => undefined;
    expect(await restore(1)).toBe(3);
  });

  it("so ours is taken out again when the release is called off at the last moment", async () => {
    const { release, live, draft } = await releasingShop();
    const confirm = () => Promise.reject(new Refusal("It is paused."));
    await expect(release({}, { name: "Regraft", automatic: true, confirm })).rejects.toThrow(/paused.*v1 is live/);
    expect([live().version_number, draft().workflow_json]).toEqual([1, live().workflow_json]);
  });
});

describe("a rollback is a new version, and must pass today's validation", () => {
  it("so an old version that Dograh never checked is refused before any write", async () => {
    const { restore, writes } = await changedShop(edited(shopWithSecrets(), "prices", { prompt: " " }));
    await expect(restore(1)).rejects.toThrow(/prompt is missing or blank.*v2 is live/);
    expect(writes()).toEqual([]);
  });
});

it("rolls back from an empty definition, which Dograh publishes", async () => {
  const { restore, publish, record, live } = await changedShop();
  publish({});
  await record();
  expect(await restore(2, { dropKeys: true })).toBe(4);
  expect(dataOf(live(), "prices").prompt).toBe("Guess.");
});

it("says so when a draft that was begun on a patch brings it back after its rollback", async () => {
  const { release, restore, leaveDraft, agent, record, audited } = await releasingShop();
  await release();
  leaveDraft();
  await restore(1);
  publishDraft(agent);
  await record();
  expect(await audited("regression")).toMatchObject([{ summary: expect.stringMatching(/v4 .* the patch of v2/) }]);
});

describe("secrets come back masked", () => {
  it("so a rollback across a change of key keeps today's key", async () => {
    const { restore, publishEdit, live } = await changedShop();
    await publishEdit("review", { qa_api_key: "SECRET-new-9999" });
    await restore(1);
    expect(dataOf(live(), "review").qa_api_key).toBe("SECRET-new-9999");
  });

  it("so a rollback across a deleted node stops, and with consent leaves its key empty", async () => {
    const { restore, publish, record, live, writes } = await changedShop();
    publish(without(live().workflow_json, "review"));
    await record();
    expect(await stopOf(restore(1))).toMatchObject({ kind: "keys", places: ['qa_api_key of the node "review"'] });
    expect(writes()).toEqual([]);
    expect(await restore(1, { dropKeys: true })).toBe(4);
    expect(dataOf(live(), "review")).not.toHaveProperty("qa_api_key");
  });

  it("so a reporting node that is added since stays, and one that comes back without its key is turned off", async () => {
    const { restore, publish, record, live, db } = await changedShop();
    const { nodes, edges } = live().workflow_json;
    publish({ nodes: [...nodes, node("tuner", "tuner", undefined, { tuner_api_key: "SECRET-tuner" })], edges });
    await record();
    expect(await restore(1)).toBe(4);
    expect(dataOf(live(), "tuner").tuner_api_key).toBe("SECRET-tuner");
    publish(without(live().workflow_json, "tuner"));
    await record();
    expect(await restore(3, { dropKeys: true })).toBe(6);
    expect([dataOf(live(), "tuner").tuner_enabled, await db.release.count()]).toEqual([false, 2]);
  });

  it("so a draft with another key stops a rollback, and with consent comes back without it", async () => {
    const { restore, leaveDraft, agent, live, draft } = await changedShop();
    leaveDraft(edited(live().workflow_json, "review", { qa_api_key: "SECRET-new-9999" }));
    expect(await stopOf(restore(1))).toMatchObject({ kind: "keys" });
    expect(await restore(1, { dropKeys: true })).toBe(3);
    expect(draft().workflow_configurations).toEqual({ max_call_duration: 90 });
    expect(JSON.stringify(agent.versions)).not.toContain("**");
  });
});

describe("sending the configuration has side effects", () => {
  it("so it is left out, and today's model settings stay", async () => {
    const { restore, live, writes } = await changedShop();
    const settings = { model_configuration_v2_override: { llm: { api_key: "SECRET-model" } } };
    live().workflow_configurations = structuredClone(settings);
    await restore(1);
    expect([Object.keys(writes()[0].body), live().workflow_configurations]).toEqual([
      ["workflow_definition"],
      settings,
    ]);
  });

  const modelWith = (api_key) => ({ model_configuration_v2_override: { llm: { api_key } } });

  it.each([
    ["changes", modelWith("SECRET-1111"), modelWith("SECRET-2222"), /Callers will be/, modelWith("SECRET-2222")],
    ["removes", modelWith("SECRET-1111"), {}, /Callers will be/, {}],
    ["adds", {}, modelWith("SECRET-2222"), /The draft comes back/, {}],
  ])("so a rollback asks first when a draft %s a model key", async (_, lives, drafts, cost, shared) => {
    const { restore, leaveDraft, live, draft, writes } = await changedShop();
    live().workflow_configurations = structuredClone(lives);
    const { workflow_json } = leaveDraft();
    draft().workflow_configurations = { ...drafts, max_call_duration: 90 };
    const { costs } = await stopOf(restore(1, { dropKeys: true, accepted: ["Something else."] }));
    expect([costs.at(-1), writes()]).toEqual([expect.stringMatching(cost), []]);
    expect(await restore(1, { accepted: costs })).toBe(3);
    expect([live().workflow_json, live().workflow_configurations]).toEqual([shopWithSecrets(), shared]);
    expect(draft().workflow_json).toEqual(workflow_json);
    expect(draft().workflow_configurations).toEqual({ ...shared, max_call_duration: 90 });
  });

  it("so a promotion never goes past a draft with another model key", async () => {
    const { release, leaveDraft, draft, writes } = await releasingShop();
    leaveDraft();
    draft().workflow_configurations = modelWith("SECRET-2222");
    await expect(release({ keepDraft: true, dropKeys: true })).rejects.toThrow(/model settings.*undo that change/);
    expect(writes()).toEqual([]);
  });
});

describe("some secrets are not masked", () => {
  it("so a patch goes onto Dograh's own definition, and the database never holds them in the clear", async () => {
    const { db, release, leaveDraft, fake, live } = await releasingShop();
    leaveDraft();
    const stored = [];
    fake.interfere = async () => void stored.push(await db.releaseIntent.findMany());
    await release({ keepDraft: true });
    expect(without(live().workflow_json, "prices")).toEqual(without(shopWithSecrets(), "prices"));
    expect(stored.flat().some(({ sealedDraft }) => sealedDraft)).toBe(true);
    expect(JSON.stringify([stored, await db.version.findMany(), await db.auditEvent.findMany()])).not.toContain(
      "SECRET",
    );
  });

  it("so a rollback keeps today's address and headers, and restores those of a deleted node", async () => {
    const { db, agentId, restore, publishEdit, publish, record, live } = await changedShop();
    const custom_headers = [{ key: "X-Other", value: "SECRET-2" }];
    const today = { endpoint_url: "https://new.example/", credential_uuid: "new", custom_headers };
    await publishEdit("hook", today);
    expect((await VIEWS.live(db, { agentId })).rollback.to).toBe(1);
    await restore(1);
    expect(dataOf(live(), "hook")).toMatchObject(today);
    publish(without(live().workflow_json, "hook"));
    await record();
    await restore(1);
    expect(live().workflow_json).toEqual(shopWithSecrets());
  });
});

it("sends no old credential to today's address before a call", async () => {
  const fetchOf = (name) => ({ pre_call_fetch_url: `https://${name}.example/`, pre_call_fetch_credential_uuid: name });
  const { restore, publishEdit, live } = await changedShop(edited(shopWithSecrets(), "welcome", fetchOf("old")));
  await publishEdit("welcome", fetchOf("new"));
  await restore(1);
  expect(dataOf(live(), "welcome")).toMatchObject(fetchOf("new"));
});

describe("Dograh edits published definitions", () => {
  it("so QA's summaries and stripped fields move nothing, and a patched node's summary goes", async () => {
    const definition = edited(shopWithSecrets(), "welcome", { invalid: false, pre_call_fetch_enabled: true });
    const { release, restore, live } = await releasingShop({ definition });
    live().workflow_json.node_summaries = { prices: "Quotes.", parts: "Sells." };
    await release();
    expect(live().workflow_json.node_summaries).toEqual({ parts: "Sells." });
    expect(dataOf(live(), "welcome").pre_call_fetch_mode).toBe("always");
    await restore(1);
    expect(await release()).toBe(4);
  });
});

describe("two draft changes act before publish", () => {
  it("so a rollback to before the trigger never saves a draft without it, or with other settings", async () => {
    const shop = await changedShop(without(shopWithSecrets(), "trigger"));
    shop.saveDraft(edited(shopWithSecrets(), "prices", { prompt: "Guess again." }));
    shop.draft().workflow_configurations = { context_compaction_enabled: true };
    publishDraft(shop.agent);
    await shop.record();
    await shop.restore(1);
    const { workflow_definition, ...settings } = shop.writes()[0].body;
    expect(dataOf({ workflow_json: workflow_definition }, "trigger").trigger_path).toBe("SECRET-trigger");
    expect([settings, shop.live().workflow_configurations]).toEqual([{}, { context_compaction_enabled: true }]);
    await expect(shop.restore(1)).rejects.toThrow("would change nothing");
  });
});

describe("Dograh does not check the ids of documents and tools", () => {
  it("so a patch waits while its document is missing or not processed", async () => {
    const { release, fake, writes } = await releasingShop();
    const [document] = fake.documents.splice(0);
    await expect(release()).rejects.toThrow(`names the document ${DOCUMENT_ID}, which Dograh does not have`);
    fake.documents.push({ ...document, processing_status: "failed" });
    await expect(release()).rejects.toThrow("has not processed");
    expect(writes()).toEqual([]);
  });

  it("so an awaited upload is found by its name and content", async () => {
    const shop = await releasingShop({ repaired: false, definition: shopWithSecrets({ documentOn: null }) });
    const { fake, live } = shop;
    fake.documents.length = 0;
    const { survivor } = await shop.repair(shop);
    const release = (input = {}) => shop.release({ candidateId: survivor.id, ...input });
    expect(survivor.awaitedUploads).toEqual(["prices.md"]);
    await expect(release({ documentIds: [DOCUMENT_ID] })).rejects.toThrow("Upload prices.md to Dograh");
    fake.addDocument("last-year", "prices.md", "- Tune-up: $40");
    await expect(release()).rejects.toThrow("Upload prices.md to Dograh");
    fake.addDocument("this-year", "prices.md", Buffer.from(knowledgeFile().bytes).toString());
    fake.documents.reverse();
    await release();
    expect(dataOf(live(), "prices").document_uuids).toEqual(["this-year"]);
  });

  it("so a rollback brings back no archived tool, and is not held up by one that is live anyway", async () => {
    const { restore, publishEdit } = await changedShop(edited(shopWithSecrets(), "parts", { tool_uuids: ["gone"] }));
    expect(await restore(1)).toBe(3);
    await publishEdit("parts", { tool_uuids: [] });
    await expect(restore(1)).rejects.toThrow("names the tool gone");
  });

  it("so a rollback past a replaced document asks, and then keeps today's", async () => {
    const { restore, publishEdit, fake, live, audited } = await changedShop();
    fake.documents.length = 0;
    fake.addDocument("this-year", "prices.md", "- Tune-up: $90");
    await publishEdit("parts", { document_uuids: ["this-year"] });
    const { costs } = await stopOf(restore(1));
    expect(costs).toEqual([expect.stringContaining(`${DOCUMENT_ID}, which Dograh does not have`)]);
    expect(await restore(1, { accepted: costs })).toBe(4);
    expect(live().workflow_json).toEqual(edited(shopWithSecrets(), "parts", { document_uuids: ["this-year"] }));
    expect((await audited("rollback"))[0].evidence).toContain(DOCUMENT_ID);
  });
});
