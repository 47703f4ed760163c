import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { uploadNotice } from "@/lib/engine/workflow/apply-patch";
import { inTurn } from "@/lib/features/release/turns";
import { connectAgent } from "@/lib/features/sync/connect-agent";
import { addConnection } from "@/lib/features/sync/connections";
import { openStore } from "@/lib/store/open-store";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { LIVE_SHOP, openShop } from "@/test/fakes/dograh-shop";
import { newAgent, saveDraft } from "@/test/fakes/dograh-store";
import { PRICE_SHEET } from "@/test/fixtures/stale-copy";
import { runRegraft } from "@/test/harness/program";
import { dataOf, edited } from "@/test/harness/releasing";
import { scratchUrl } from "@/test/harness/workshop";

const FIXED = edited(LIVE_SHOP, "pricing", {
  prompt: `${dataOf({ workflow_json: LIVE_SHOP }, "pricing").prompt}\n\nNever guess.`,
});

async function shopWith(file, live = LIVE_SHOP) {
  const shop = await openShop(live);
  const write = (name, text) => writeFileSync(join(shop.folder, name), text);
  write("fixed.json", JSON.stringify(file).replace("SECRET-qa-1111", "**********1111"));
  const publish = (more, env = {}) =>
    shop.regraft(`publish ${shop.on} --workflow fixed.json --expect-version 1 ${more}`, env);
  return { ...shop, write, publish };
}

it("carries the change into a draft only when asked, also when it was killed on the way", async () => {
  const theirs = edited(LIVE_SHOP, "booking", { prompt: "Unfinished." });
  const kept = await shopWith(FIXED);
  saveDraft(kept.agent, { workflow_definition: theirs });
  expect((await kept.publish("--keep-draft --json")).json).toMatchObject({
    outcome: "published",
    draftLacks: ["Pricing"],
  });
  expect(kept.draft().workflow_json).toEqual(theirs);

  const { agent, fake, publish, kill, draft, writes, files } = await shopWith(FIXED);
  saveDraft(agent, { workflow_definition: theirs });
  fake.interfere = () => void (writes().length === 2 && kill());
  await publish("--carry-into-draft");
  fake.interfere = () => undefined;
  expect((await publish("--carry-into-draft --json")).json).toMatchObject({
    outcome: "already_live",
    version: 2,
    draftLacks: [],
  });
  expect([draft().workflow_json, files()]).toEqual([
    edited(FIXED, "booking", { prompt: "Unfinished." }),
    ["fixed.json"],
  ]);
});

it("shows a document that the file waits for, and uploads it only when asked and nothing is in the way", async () => {
  const notice = uploadNotice(FIXED, { operator: "add_tool_requirement", node: "booking", awaitsUpload: ["work.csv"] });
  const { write, publish, writes, fake, live, agent } = await shopWith({
    before_publishing: [notice],
    workflow_definition: FIXED,
  });
  write("work.csv", PRICE_SHEET);
  const shown = await publish("--knowledge work.csv");
  expect([shown.status, shown.stdout]).toEqual([
    1,
    expect.stringMatching(/\| Work: Tune-up; Price: \$95\n.*Not for callers: Our cost/s),
  ]);
  saveDraft(agent, { workflow_definition: edited(LIVE_SHOP, "booking", { prompt: "Unfinished." }) });
  expect([(await publish("--knowledge work.csv --upload")).status, writes()]).toEqual([1, []]);

  for (const outcome of ["published", "already_live"])
    expect((await publish("--knowledge work.csv --upload --keep-draft --json")).json).toMatchObject({
      outcome,
      version: 2,
    });
  expect(fake.documents.map(({ filename }) => filename)).toEqual(["work.csv.for-callers.txt", "prices.md"]);
  expect(dataOf(live(), "booking").document_uuids).toEqual([fake.documents[0].document_uuid]);
  expect([...fake.files.values()].join()).not.toContain("$31");
});

it("replaces a stale copy, and names the other agent that keeps it", async () => {
  const carrying = edited(LIVE_SHOP, "pricing", { document_uuids: ["doc-1"] });
  const { write, publish, fake, live } = await shopWith(carrying, carrying);
  fake.agents.set(8, newAgent("Second shop", carrying));
  write("prices.md", "- Tune-up: $95\n");
  const { json } = await publish("--knowledge prices.md --upload --json");
  expect(json).toMatchObject({
    outcome: "published",
    documents: [{ replaces: ["prices.md"], otherAgents: ["Second shop"] }],
  });
  expect([dataOf(live(), "pricing").document_uuids, fake.documents.length]).toEqual([[json.documents[0].id], 2]);
});

it("waits for a release that the dashboard has begun, and refuses data that does not know the agent", async () => {
  const { folder, fake, on, publish, writes } = await shopWith(FIXED);
  const env = { DATABASE_URL: await scratchUrl() };
  const store = await openStore(join(folder, "data"), env.DATABASE_URL);
  onTestFinished(store.close);
  expect(await publish("--data data", env)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("it has no agent 7"),
  });

  const { connectionId } = await addConnection(store, { url: fake.url, key: DOGRAH_KEY, readOnly: false }, "Owner");
  const agentId = await connectAgent(store, { connectionId, workflowId: 7, documents: [] }, "Owner");
  const { publishing } = await inTurn(store.db, agentId, async () => {
    let said = "";
    const args = `publish ${on} --workflow fixed.json --expect-version 1 --data data`.split(" ");
    const publishing = runRegraft(args, { cwd: folder, env: { ...env, DOGRAH_API_KEY: DOGRAH_KEY } }, (child) =>
      child.stderr.on("data", (text) => (said += text)),
    );
    await expect.poll(() => said, { timeout: 20_000 }).toContain("Waiting for it to end");
    const content = { sealedWorkflow: "", hash: "", fixes: "[]", release: "{}", keepDraft: false, dropKeys: false };
    await store.db.releaseIntent.create({ data: { agentId, openFor: agentId, expected: 1, ...content } });
    return { publishing };
  });
  // The lease is free, as after a crash, and the release is still open.
  await setTimeout(600);
  expect(writes()).toEqual([]);
  await store.db.releaseIntent.deleteMany();
  expect((await publishing).status).toBe(0);
});
