import { describe, expect, it, onTestFinished, vi } from "vitest";
import { callView } from "@/lib/features/calls/calls-view";
import { checkAgain } from "@/lib/features/calls/start-check";
import { pastCallsFor } from "@/lib/features/repair/past-calls";
import { dograhPage } from "@/lib/store/queries/dograh-link";
import { liveVersion } from "@/lib/store/queries/versions";
import { DOGRAH_KEY } from "@/test/fakes/dograh";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { priceCall, shopScript } from "@/test/fixtures/bike-shop";
import { edited, node, withRule } from "@/test/fixtures/builders";
import { connectShop } from "@/test/harness/connected-shop";
import { openWorkshop } from "@/test/harness/workshop";
import { countRuns } from "./run-states";
import { polling, startSync } from "./start-sync";

const DAY_MS = 86_400_000;
const GOOD = priceCall("good", "Flat repair");
const ago = (ms) => ({ created_at: new Date(Date.now() - ms).toISOString() });
const isRunRequest = ({ path }) => /\/runs\/\d+/.test(path);

async function setUp(options = {}) {
  const workshop = await openWorkshop();
  const shop = await connectShop(workshop, { calls: [], ...options });
  const { db } = workshop;
  const names = async () => (await db.call.findMany()).map(({ name }) => Number(name)).sort((a, b) => a - b);
  return {
    ...workshop,
    ...shop,
    names,
    link: () => db.dograhLink.findFirstOrThrow(),
    runs: async () => (await countRuns(db, [shop.agentId]))(shop.agentId),
    finished: () => [...shop.fake.runs.values()].filter((run) => run.is_completed).map(({ id }) => id),
    /** As the clock starts one. Answers with its requests. */
    async poll() {
      shop.fake.requests.length = 0;
      await db.dograhLink.updateMany({ data: { dueAt: new Date() } });
      await polling.run(workshop.keys);
      await workshop.work();
      return shop.fake.requests;
    },
  };
}

describe("sync", () => {
  it("checks a new call, links to its run, and then polls with four requests however many calls are open", async () => {
    const { db, keys, agentId, addCall, fake, poll, link } = await setUp();
    for (let count = 0; count < 150; count++) addCall(GOOD, { is_completed: false });
    const { id } = addCall(priceCall("wrong", "Tune-up", 40));
    await poll();
    const call = await db.call.findFirstOrThrow();
    expect(call).toMatchObject({ status: "wrong", simulated: false });
    expect(await dograhPage(db, agentId, call.id)).toBe(`${fake.url}/workflow/7/run/${id}`);

    const { syncedAt } = await link();
    expect(await poll()).toHaveLength(4);
    expect(Number((await link()).syncedAt)).toBeGreaterThan(Number(syncedAt));
    await polling.run(keys);
    expect(await db.job.findMany({ where: { kind: "sync" } })).toMatchObject([{ status: "done" }]);

    await db.call.deleteMany();
    await poll();
    expect(await db.call.count()).toBe(0);
  });

  it("misses and doubles nothing after a week off, while pages shift and old runs end or vanish", async () => {
    const { addCall, fake, poll, names, finished } = await setUp({ calls: [GOOD] });
    const open = addCall(GOOD, { ...ago(9 * DAY_MS), is_completed: false });
    const instant = ago(3 * DAY_MS);
    for (let count = 0; count < 330; count++) addCall(GOOD, count < 210 ? instant : ago(7 * DAY_MS - count));
    fake.interfere = ({ path }) => void (path.includes("/runs?") && addCall(GOOD));
    await poll();
    fake.interfere = () => undefined;
    open.is_completed = true;
    await poll();
    const all = finished();
    expect(await names()).toEqual(all);
    expect(fake.mostAtOnce).toBeLessThanOrEqual(16);

    for (const id of [5, 6, 7]) fake.runs.delete(id);
    const late = addCall(GOOD, ago(8 * DAY_MS));
    await poll();
    expect(await names()).toEqual([...all, late.id]);
    expect(await poll()).toHaveLength(4);
  });

  it("asks again for a late log and a run that Dograh fails to give, and gives up only on an old log", async () => {
    const { db, addCall, fake, poll, sync, names, runs, link } = await setUp();
    const [late, broken, never] = [addCall(GOOD), addCall(GOOD), addCall(GOOD, { ...ago(2 * DAY_MS), logs: {} })];
    fake.runs.set(late.id, { ...late, logs: {} });
    fake.interfere = ({ path }) => (path.endsWith(`/runs/${broken.id}`) ? [404, { detail: "gone" }] : undefined);
    await poll();
    expect(await runs()).toEqual({ awaiting_log: 2, failed: 1 });
    expect((await link()).problem).toContain("failed to give 1 run");

    fake.runs.set(late.id, late);
    await db.dograhRun.updateMany({ data: { missingSince: new Date(Date.now() - DAY_MS), retryAt: new Date() } });
    await poll();
    expect(await runs()).toEqual({ imported: 1, failed: 1, no_log: 1 });
    expect((await poll()).filter(isRunRequest)).toEqual([]);
    fake.interfere = () => undefined;
    await sync();
    expect([await names(), (await link()).problem]).toEqual([[late.id, broken.id], null]);
    expect(await names()).not.toContain(never.id);
  });

  it("resumes where it was cut off, by a stop or by an outage", async () => {
    const { db, agentId, addCall, fake, run, work, poll, names, finished, link } = await setUp();
    for (let count = 0; count < 300; count++) addCall(GOOD, ago(1_000 * (300 - count)));
    await startSync(db, agentId);
    const worker = run();
    await new Promise((stopped) => {
      fake.interfere = ({ path }) => void (path.endsWith("/runs/150") && stopped(worker.stop()));
    });
    expect((await names()).length).toBeGreaterThanOrEqual(128);

    fake.interfere = ({ path }) => (path.endsWith("/runs/20") ? [401, { detail: "expired" }] : undefined);
    await work();
    expect((await link()).problem).toContain("refused the API key");
    fake.interfere = () => undefined;
    expect((await poll()).filter(isRunRequest).length).toBeLessThanOrEqual(20);
    expect([await names(), (await link()).problem]).toEqual([finished(), null]);
    expect(await db.call.count({ where: { status: "correct" } })).toBe(300);
  });

  it("ties each call to the version that it ran, and leaves out tests", async () => {
    const { db, addCall, publish, saveDraft, draft, live, poll, runs, link } = await setUp();
    const slow = addCall(GOOD, { is_completed: false });
    saveDraft(shopDefinition());
    await poll();
    expect((await link()).hasDraft).toBe(false);
    const second = withRule(shopDefinition(), "prices", "Be kind.");
    saveDraft(second);
    addCall(GOOD, { definition_id: draft().id });
    await poll();
    expect((await link()).hasDraft).toBe(true);

    addCall(GOOD, { ...ago(5_000), definition_id: draft().id });
    publish(second);
    publish({});
    addCall(GOOD);
    publish(withRule(second, "prices", "Be clear."));
    slow.is_completed = true;
    const fresh = addCall(GOOD, { mode: "smallwebrtc", name: "Embed Run - today" });
    addCall(GOOD, { mode: "textchat", annotations: { tester: { source: "workflow_editor" } } });
    addCall(GOOD, { mode: "smallwebrtc", name: "WR-48213" });
    const dialled = addCall(GOOD, { name: "WR-TEL-OUT-00012345" });
    addCall(GOOD, { initial_context: { trigger_mode: "test" } });
    addCall(GOOD, { definition_id: null });
    addCall({ turns: [{ ...GOOD.turns[0], node: "nowhere" }] });
    await poll();
    expect(await runs()).toEqual({ imported: 5, editor_test: 3, unknown_version: 2, unreadable: 1 });
    expect(
      await db.call.findMany({ where: { simulated: true }, select: { draft: { select: { number: true } } } }),
    ).toEqual(Array(2).fill({ draft: { number: 2 } }));
    const calls = await db.call.findMany({
      where: { simulated: false },
      include: { version: true },
      orderBy: { startedAt: "asc" },
    });
    expect(calls.map(({ name, version }) => [Number(name), version.number]).sort(([a], [b]) => a - b)).toEqual([
      [slow.id, 1],
      [fresh.id, live().version_number],
      [dialled.id, live().version_number],
    ]);
    expect([await db.version.count(), (await link()).hasDraft]).toEqual([4, false]);
  });

  it("checks the editor's chats on a draft against that draft, and counts them in no failure and no replay", async () => {
    const { db, agentId, addCall, saveDraft, draft, poll } = await setUp();
    const renamed = JSON.parse(JSON.stringify(shopDefinition()).replaceAll('"prices"', '"quotes"'));
    const crm = node("crm", "webhook", null, { custom_headers: [{ key: "Authorization", value: "SECRET-draft99" }] });
    saveDraft({ ...renamed, nodes: [...renamed.nodes, crm] });
    const {
      turns: [turn],
    } = priceCall("wrong", "Tune-up", 40);
    const chat = {
      mode: "textchat",
      annotations: { tester: {} },
      definition_id: draft().id,
      initial_context: { note: "SECRET-draft99" },
    };
    addCall({ turns: [{ ...turn, node: "quotes" }] }, chat);
    await poll();
    const { id } = await db.call.findFirstOrThrow({ where: { status: "wrong", simulated: true } });
    const view = await callView(db, { id });
    expect(view).toMatchObject({
      onDraft: true,
      version: 2,
      findings: expect.arrayContaining([
        expect.objectContaining({
          blame: expect.objectContaining({ cause: expect.objectContaining({ node: "quotes" }) }),
        }),
      ]),
    });
    expect([await db.failure.count(), (await pastCallsFor(db, await liveVersion(db, agentId), [])).calls]).toEqual([
      0,
      [],
    ]);
    expect(JSON.stringify([view, await db.draft.findMany()])).not.toContain("SECRET");
  });

  it("keeps the agent's own tools fresh, and voids evidence when one changes", async () => {
    const tool = (tool_uuid) => ({
      tool_uuid,
      name: tool_uuid,
      category: "http_api",
      status: "active",
      definition: {},
    });
    const { db, fake, poll } = await setUp({
      definition: edited(shopDefinition(), "parts", { tool_uuids: ["order"] }),
      prepare: (shop) => shop.fake.tools.push(tool("order"), tool("theirs")),
    });
    const { revision } = await db.agent.findFirstOrThrow();
    fake.tools[1].description = "Another client's.";
    await poll();
    fake.tools[0].description = "Orders a part.";
    await poll();
    const agent = await db.agent.findFirstOrThrow();
    expect(JSON.parse(agent.tools)).toMatchObject([{ name: "order", description: "Orders a part." }]);
    expect(agent.revision).toBe(revision + 1);
  });

  it("checks new calls while a long history waits for a yes", async () => {
    const { db, arrive } = await setUp({
      prepare({ addCall }) {
        for (let count = 0; count < 300; count++) {
          const turn = {
            caller: `Do you fix scooters, ${"really ".repeat(count)}now?`,
            agent: "We do.",
            node: "prices",
          };
          addCall({ turns: [turn] }, ago(DAY_MS + 1_000 * count));
        }
      },
    });
    const waiting = await db.call.count({ where: { status: "pending" } });
    expect(waiting).toBe(280);
    await arrive(priceCall("wrong", "Tune-up", 40));
    expect(await db.call.count({ where: { status: "wrong" } })).toBe(1);
    expect(await db.call.count({ where: { status: "pending" } })).toBe(waiting);
  });

  it("checks new calls before a long second check goes on, this agent's and another's", async () => {
    const asked = [];
    const workshop = await openWorkshop((request) => {
      asked.push(/Do you fix (\w+)/.exec(JSON.stringify(request.messages))?.[1]);
      return shopScript(request);
    });
    const { db, work } = workshop;
    const about = (what) => ({ turns: [{ caller: `Do you fix ${what}?`, agent: "We do.", node: "prices" }] });
    const busy = await connectShop(workshop, { calls: Array.from({ length: 110 }, () => about("history")) });
    const other = await connectShop(workshop, { calls: [] });
    await busy.arrive(about("own"));
    await other.arrive(about("others"));
    const { id } = await db.call.findFirstOrThrow({ where: { agentId: busy.agentId }, orderBy: { id: "desc" } });
    await db.call.update({ where: { id }, data: { status: "pending" } });
    for (const { agentId } of [busy, other]) await checkAgain(db, agentId);
    asked.length = 0;
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + (asked.length > 0 ? 31_000 : 0));
    onTestFinished(() => clock.mockRestore());
    await work();
    expect([[...new Set(asked)], await db.call.count({ where: { due: { gt: 0 } } })]).toEqual([
      ["own", "others", "history"],
      0,
    ]);
  });

  it("lets no secret or card number reach the database or a model", async () => {
    const hook = node("hook", "webhook", undefined, {
      endpoint_url: "https://crm.example/SECRET-path",
      custom_headers: [{ key: "X-Signature", value: "SECRET-signature" }],
      payload_template: { shared: "SECRET-payload", pin: 73914620 },
    });
    const base = edited(shopDefinition(), "parts", { tool_uuids: ["order"] });
    const config = { url: "https://shop.example/?key=SECRET-query", headers: { "X-Key": "SECRET-header" } };
    const { db, model, repair, ...shop } = await setUp({
      definition: { ...base, nodes: [...base.nodes, hook] },
      prepare({ fake, addCall }) {
        fake.tools.push({
          tool_uuid: "order",
          name: "Order",
          category: "http_api",
          status: "active",
          definition: { config },
        });
        const initial_context = { name: "Ana", token: "SECRET-context", card: "4111 1111 1111 1111" };
        const { logs } = addCall(priceCall("wrong", "Tune-up", 40), { initial_context });
        const result = `{'sent': 'SECRET-header SECRET-signature SECRET-context SECRET-public-1 73914620 ${DOGRAH_KEY}'}`;
        const payload = { function_name: "order", tool_call_id: "c2" };
        logs.realtime_feedback_events.splice(
          4,
          0,
          { type: "rtf-function-call-start", turn: 1, payload },
          { type: "rtf-function-call-end", turn: 1, payload: { ...payload, result } },
        );
      },
    });
    await repair(shop);
    const tables = Object.keys(db).filter((name) => /^[a-z]/.test(name) && db[name].findMany);
    const everything = JSON.stringify([await Promise.all(tables.map((name) => db[name].findMany())), model.requests]);
    expect(everything).toMatch(/Ana.*sent/);
    expect(everything).not.toMatch(new RegExp(`SECRET|${DOGRAH_KEY}|73914620|4111 1111|storage-signature`));
  });
});
