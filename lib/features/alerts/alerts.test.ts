import { createHmac } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { audit } from "@/lib/store/queries/audit";
import { startReceiver } from "@/test/fakes/receiver";
import { SECRET, VIEWS } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";
import { newChannelSchema } from "./channel-schemas";
import { addChannel, chooseClients, muteTopics, testChannel } from "./channels";
import { deliverAlerts } from "./deliver-alerts";
import { announceAudited, queueAlert } from "./queue-alert";

async function openChannel(kind) {
  const { db } = await scratchStore();
  const keys = { db, secret: SECRET };
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  return {
    db,
    keys,
    ...receiver,
    ...(await addChannel(keys, { kind, name: "Desk", url: receiver.url }, "Owner")),
    queue: (text, key = text) => queueAlert(db, { key, topic: "release", text, path: "/inbox?a=1&b=2" }),
    deliver: () => deliverAlerts(keys, new AbortController().signal),
    recent: async () => (await VIEWS.alerts(db, {})).channels[0].recent,
  };
}

test("Slack gets people's text as text, within its limit, with a link to the public address", async () => {
  const { queue, deliver, requests } = await openChannel("slack");
  vi.stubEnv("REGRAFT_URL", "https://regraft.example");
  onTestFinished(() => vi.unstubAllEnvs());
  await queue("<!channel> *R&D* <https://elsewhere.example|Open> @here, ring 415-555-0134");
  await deliver();
  await queue("<".repeat(1_000));
  await deliver();
  const [first, long] = requests.map(({ json }) => json);
  expect(first.mrkdwn).toBe(false);
  expect(first.blocks.map(({ text }) => text)).toMatchObject([
    { verbatim: true, text: "*Release*  <https://regraft.example/inbox?a=1&amp;b=2|Open in Regraft>" },
    { type: "plain_text", text: expect.stringContaining("&lt;!channel&gt; *R&amp;D* &lt;https://elsewhere") },
  ]);
  expect(requests[0].body).not.toContain("555-0134");
  expect(long.blocks[1].text.text).toMatch(/^(&lt;){749}…$/);
});

test("a webhook is signed, and neither its address nor its key is kept or shown in the clear", async () => {
  const { db, keys, channelId, signingKey, requests } = await openChannel("webhook");
  await testChannel(keys, channelId);
  const [{ headers, body, path }] = requests;
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  const signature = createHmac("sha256", Buffer.from(signingKey.slice(6), "base64")).update(signed);
  expect([path, headers["webhook-signature"]]).toEqual(["/SECRET-hook", `v1,${signature.digest("base64")}`]);
  const kept = JSON.stringify([await db.channel.findMany(), await VIEWS.alerts(db, {}), await VIEWS.audit(db, {})]);
  expect(kept).not.toContain("SECRET-hook");
  expect(kept).not.toContain(signingKey);
});

test("alerts wait through an outage, keep their order and their id, and go once", async () => {
  const { db, queue, deliver, requests, replies, recent } = await openChannel("webhook");
  replies.push({ status: 429, headers: { "retry-after": "120" } });
  await queue("Promoted.");
  await deliver();
  await queue("Rolled back.");
  await deliver();
  expect(requests).toHaveLength(1);
  expect(await recent()).toMatchObject([
    { status: "waiting" },
    { status: "waiting", problem: expect.stringContaining("429") },
  ]);
  expect((await db.alert.findFirst({ where: { attempts: 1 } })).dueAt - Date.now()).toBeGreaterThan(100_000);
  await db.alert.updateMany({ data: { dueAt: new Date() } });
  await deliver();
  await Promise.all([queue("Again.", "Promoted."), queue("Again.", "Promoted.")]);
  await deliver();
  expect(requests.map(({ json }) => json.data.text)).toEqual(["Promoted.", "Promoted.", "Rolled back."]);
  expect(requests[1].headers["webhook-id"]).toBe(requests[0].headers["webhook-id"]);
});

test("Slack's refusal is shown and not retried, a redirect is not followed, and a dead address is named by its host", async () => {
  const { keys, channelId, url, queue, deliver, requests, replies, recent, close } = await openChannel("slack");
  replies.push({ status: 410, body: "channel_is_archived" }, { status: 307, headers: { location: url } });
  await queue("Promoted.");
  await deliver();
  expect(await recent()).toMatchObject([
    { status: "failed", problem: expect.stringContaining("410: channel is archived") },
  ]);
  await expect(testChannel(keys, channelId)).rejects.toThrow(/answered 307/);
  expect(requests).toHaveLength(2);
  close();
  await expect(testChannel(keys, channelId)).rejects.toThrow(/^127\.0\.0\.1:\d+ could not be reached[^/]*$/);
});

test("an audit entry and its alert stand or fall together, without the person's note, unless the topic is muted", async () => {
  const { db, channelId } = await openChannel("slack");
  const entry = { kind: "rollback", by: "Owner", summary: "v3 restores v1.", why: "A caller said so." };
  const undone = db.$transaction(async (tx) => {
    await audit(tx, entry);
    throw new Error("Undone.");
  });
  await expect(undone).rejects.toThrow("Undone.");
  await audit(db, entry);
  for (const _ of ["once", "again"]) await announceAudited(db);
  await muteTopics(db, { channelId, muted: ["release"] }, "Owner");
  await audit(db, entry);
  await announceAudited(db);
  expect(await db.alert.findMany({ select: { text: true } })).toEqual([{ text: "v3 restores v1." }]);
});

test.each(["hooks.slack.com/services/x", "ftp://example.com/x", "https://name:word@example.com/x", ""])(
  "the address %j is refused",
  (url) => {
    expect(newChannelSchema.safeParse({ kind: "slack", name: "Desk", url }).success).toBe(false);
  },
);

test("a client's channel hears of that client's agents alone", async () => {
  const { db, channelId, deliver, requests } = await openChannel("webhook");
  const announce = (text, agentId) => queueAlert(db, { key: text, topic: "release", text, path: "/", agentId });
  const add = async (client) => (await db.agent.create({ data: { name: "Shop", tools: "[]", client } })).id;
  const [ours, theirs, nobodys] = [await add("First"), await add("Second"), await add(null)];
  await announce("queued before", theirs);
  await chooseClients(db, { channelId, clients: ["First"] }, "Owner");
  for (const [text, agentId] of Object.entries({ ours, theirs, nobodys, installation: undefined }))
    await announce(text, agentId);
  await deliver();
  expect(requests.map(({ json }) => json.data.text)).toEqual(["ours"]);
});
