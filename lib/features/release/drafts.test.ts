import { describe, expect, it } from "vitest";
import { AUTOMATION } from "@/lib/store/queries/audit";
import { publishDraft, saveDraft } from "@/test/fakes/dograh-store";
import { dataOf, edited, releasingShop, shopWithSecrets } from "@/test/harness/releasing";
import { VIEWS } from "@/test/harness/views";
import { dismissDraftGap } from "./draft-gap";
import { rollBack } from "./roll-back";

const LOOKUP = "retrieve_from_knowledge_base";
const CARRY = { carryIntoDraft: true };
const stopOf = (release) =>
  release.then(
    () => expect.unreachable("It was released."),
    (error) => error.stop,
  );

async function openShop(options = {}) {
  const shop = await releasingShop(options);
  return { ...shop, gap: async () => (await VIEWS.live(shop.db, { agentId: shop.agentId })).draftGap };
}

/** v2 corrects a price, and the draft has rewritten that very sentence. */
async function clashingShop() {
  const shop = await openShop({ repaired: false, calls: [] });
  await shop.publishEdit("prices", { prompt: "Guess." });
  const theirs = shop.leaveDraft(edited(shop.live().workflow_json, "prices", { prompt: "Guess well." }));
  await shop.restore(1, CARRY);
  return { ...shop, theirs };
}

describe("a release that is carried into a draft", () => {
  it("is shown first, survives the draft's publish, and leaves keys, headers and settings exact", async () => {
    const { release, leaveDraft, live, draft, agent, record, writes, gap, view } = await openShop();
    const own = edited(shopWithSecrets(), "prices", { prompt: "Be kind. Tell the caller what the work costs." });
    const theirs = leaveDraft(own);
    const { carried, clashes } = await stopOf(release());
    expect([clashes, writes()]).toEqual([[], []]);

    await release(CARRY);
    const { prompt, document_uuids } = dataOf(live(), "prices");
    expect(prompt).toMatch(new RegExp(`^Tell.*${LOOKUP}`, "s"));
    expect(carried[0].after).toBe(`Be kind. ${prompt}`);
    expect(draft()).toMatchObject({ ...theirs, workflow_json: {} });
    expect(draft().workflow_json).toEqual(edited(own, "prices", { prompt: carried[0].after, document_uuids }));
    expect(await gap()).toBeNull();

    publishDraft(agent);
    await record();
    expect((await view()).failure.status).toBe("resolved");
  });

  it("comes out again with a rollback, which asks nothing, and with an automatic one", async () => {
    const { keys, agentId, release, restore, leaveDraft, draft, gap } = await openShop();
    const theirs = leaveDraft();
    await release(CARRY);
    await restore(1, CARRY);
    expect(draft().workflow_json).toEqual(theirs.workflow_json);
    await restore(2, CARRY);
    expect(dataOf(draft(), "prices").prompt).toContain(LOOKUP);
    await rollBack(keys, { agentId, to: 1, seenLive: 4 }, { name: AUTOMATION, automatic: true });
    expect([draft().workflow_json, await gap()]).toEqual([theirs.workflow_json, null]);
  });

  it("leaves nothing in the draft when Dograh refuses to publish it", async () => {
    const { release, leaveDraft, fake, draft } = await openShop();
    const theirs = leaveDraft();
    fake.interfere = ({ path }) => (path.endsWith("/publish") ? [422, { detail: "Not valid" }] : undefined);
    await expect(release(CARRY)).rejects.toThrow("was not published");
    expect(draft().workflow_json).toEqual(theirs.workflow_json);
  });

  it.each([1, 2, 3].flatMap((write) => ["drop", "lose_reply"].map((how) => [write, how])))(
    "gets there once when Dograh falls silent at write %i (%s)",
    async (write, how) => {
      const { db, release, leaveDraft, fake, live, draft, writes, reconcile, gap } = await openShop();
      const theirs = leaveDraft();
      fake.interfere = ({ method }) => (writes().length < write ? undefined : method === "GET" ? [401, {}] : how);
      await release(CARRY).catch(() => {});
      fake.interfere = () => undefined;
      await reconcile();
      expect(live().version_number).toBe(2);
      expect(draft().workflow_json).toEqual(edited(theirs.workflow_json, "prices", dataOf(live(), "prices")));
      expect(draft().workflow_configurations).toEqual(theirs.workflow_configurations);
      expect([await db.releaseIntent.count(), await gap()]).toEqual([0, null]);
    },
  );
});

describe("the agent's page", () => {
  it("names the draft and the fix that it lacks, until a rollback makes that moot", async () => {
    const { release, restore, leaveDraft, gap, view } = await openShop();
    leaveDraft();
    await release({ keepDraft: true });
    const { title } = (await view()).failure;
    expect(await gap()).toMatchObject({ draft: 3, lacks: [{ version: 2, places: ["Prices"], adds: [{ title }] }] });
    await restore(1);
    expect(await gap()).toBeNull();
  });

  it("says that a draft still holds a fix that was rolled back", async () => {
    const { release, restore, leaveDraft, gap } = await openShop();
    leaveDraft();
    await release(CARRY);
    await restore(1);
    expect((await gap()).lacks).toMatchObject([{ version: 3, adds: [], removes: [{}] }]);
  });

  it("notices an open editor that saves over the carried fix", async () => {
    const { release, leaveDraft, saveDraft, sync, gap } = await openShop();
    const theirs = leaveDraft();
    await release(CARRY);
    saveDraft(theirs.workflow_json);
    await sync();
    expect((await gap()).lacks).toMatchObject([{ version: 2 }]);
  });

  it("notices an old editor's save, though there was no draft at the release, and not a draft begun since", async () => {
    const { release, live, saveDraft, sync, gap } = await openShop();
    const old = live().workflow_json;
    await release();
    for (const [base, expected] of [
      [live().workflow_json, undefined],
      [old, [{ version: 2 }]],
    ]) {
      saveDraft(edited(base, "goodbye", { prompt: "Bye." }));
      await sync();
      expect((await gap())?.lacks.map(({ version }) => ({ version }))).toEqual(expected);
    }
  });

  it.each([
    ["gets the change", ({ saveDraft }) => saveDraft(edited(shopWithSecrets(), "goodbye", { prompt: "Bye." }))],
    [
      "is published",
      ({ agent, saveDraft, theirs }) => [
        publishDraft(agent),
        saveDraft(edited(theirs.workflow_json, "goodbye", { prompt: "Bye." })),
      ],
    ],
    ["goes away", ({ agent }) => agent.versions.shift()],
    ["is dismissed", ({ db, agentId }) => dismissDraftGap(db, { agentId, seenLive: 3 }, "Owner")],
  ])("warns of a clash, which changes nothing in the draft, until the draft %s", async (_, settle) => {
    const shop = await clashingShop();
    await shop.sync();
    expect(shop.draft().workflow_json).toEqual(shop.theirs.workflow_json);
    expect(await shop.gap()).toMatchObject({ draft: 4, lacks: [{ version: 3, places: ["Prices"] }] });
    await settle(shop);
    await shop.sync();
    expect(await shop.gap()).toBeNull();
  });

  it("is not dismissed from a page that has not shown the newest release", async () => {
    const { db, agentId, gap } = await clashingShop();
    await expect(dismissDraftGap(db, { agentId, seenLive: 2 }, "Owner")).rejects.toThrow("v3 went live meanwhile");
    expect(await gap()).not.toBeNull();
  });
});

it("lists a draft's settings, variables and headers, and no secret", async () => {
  const { release, agent } = await openShop();
  const custom_headers = [{ key: "X-Tenant", value: "SECRET-tenant" }];
  saveDraft(agent, {
    workflow_definition: edited(shopWithSecrets(), "hook", {
      custom_headers,
      endpoint_url: "https://crm.example/SECRET-new",
    }),
    workflow_configurations: {
      max_call_duration: 90,
      llm: { model: "small", api_key: "SECRET-key", base_url: "https://SECRET" },
    },
    template_context_variables: { code: "SECRET-variable" },
  });
  const stop = await stopOf(release());
  expect(JSON.stringify(stop)).not.toContain("SECRET");
  expect(stop.others).toEqual([
    "The setting max_call_duration is 90",
    "The setting llm.model is small",
    "The setting llm.api_key is added",
    "The setting llm.base_url is added",
    "The variable code is added",
    "The header X-Signature of Hook is removed",
    "The header X-Tenant of Hook is added",
    "The field endpoint_url of Hook is changed",
  ]);
});
