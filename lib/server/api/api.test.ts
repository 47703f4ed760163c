import { once } from "node:events";
import { request } from "node:http";
import { expect, it } from "vitest";
import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { createToken, revokeToken } from "@/lib/features/accounts/tokens";
import { addAgent } from "@/lib/features/agents/add-files";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import { saveGoal } from "@/lib/features/goals/change-goals";
import { saveConversation } from "@/lib/features/tests/save-conversation";
import { scenariosOf } from "@/lib/store/queries/scenarios";
import { callsFile, shopFiles } from "@/test/fixtures/bike-shop";
import { BOOKED, deskFiles, HAPPY } from "@/test/fixtures/booking-desk";
import { fileOf } from "@/test/fixtures/graph-parts";
import { BOOKING, bookingVerdict } from "@/test/fixtures/several-findings";
import { FLAT_REPAIR, TUNE_UP } from "@/test/fixtures/shop-scenarios";
import { addStaleCall } from "@/test/fixtures/stale-copy";
import { dataOf, releasingShop, shopWithSecrets } from "@/test/harness/releasing";
import { saveVerdicts } from "@/test/harness/save-verdicts";
import { cookieIn, serve } from "@/test/harness/served";
import { OWNER } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { TEST_OPERATIONS } from "./operations/tests";

/** A client that knows only the published document, and holds each answer to it. */
async function client(open = openWorkshop) {
  const workshop = await open();
  const server = await serve(workshop.keys);
  const document = (await server.ask("/api/v1/openapi.json")).json;
  const token = await createToken(workshop.keys, { name: "CI", role: "designer", client: null }, OWNER);
  const authorization = `Bearer ${token}`;
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
  );
  const unused = new Set(operations.map(({ operationId }) => operationId));
  const schemaOf = ({ content }) => z.fromJSONSchema(content["application/json"].schema);

  async function call(name, { body, ...params } = {}) {
    const { path, method, responses, requestBody } = operations.find(({ operationId }) => operationId === name);
    const query = new URLSearchParams(Object.entries(params).filter(([key]) => !path.includes(`{${key}}`)));
    const url = `/api/v1${path.replace(/\{(\w+)}/, (_, key) => params[key])}?${query}`;
    const { status, json, headers } = await server.ask(url, { method, authorization, body });
    schemaOf(status < 400 ? responses[status] : document.components.responses.Error).parse(json);
    if (status < 400) {
      if (requestBody) schemaOf(requestBody).parse(body);
      unused.delete(name);
    }
    return status < 400 ? json : { status, headers, ...json.error };
  }
  return { ...workshop, ...server, authorization, call, unused };
}

const greeting = (id) => ({ id, turns: [{ caller: "Hello", agent: "Hello, how can I help?" }] });

it("repairs, promotes, rolls back and takes a call once, as its document says", async () => {
  const { call, addShop, work, db, unused } = await client();
  await addShop();
  const [{ id: agentId }] = (await call("listAgents")).items;

  const [failure] = (await call("listFailures", { agentId })).items;
  const failureId = failure.id;
  const { turns } = await call("getCall", { callId: failure.example.callId });
  expect(turns[failure.example.turn].verdict).toMatchObject({ outcome: "fail", failureId });
  const { id: repairId } = await call("startRepair", { failureId });
  expect(await call("startRepair", { failureId })).toMatchObject({ id: repairId, status: "queued", outcome: null });
  await work();
  expect(await call("getFailure", { failureId })).toMatchObject({ status: "needs_review", repairIds: [repairId] });

  const { recommended: candidateId, candidates, outcome } = await call("getRepair", { repairId });
  expect([outcome, candidates.length]).toEqual(["fix_found", 3]);
  const loser = candidates.find(({ decision }) => decision.outcome === "rejected");
  expect(await call("promote", { candidateId: loser.id, body: { seenLive: 1 } })).toMatchObject({ status: 409 });
  await call("review", { candidateId, body: { judgement: "approved", seen: 0 } });
  expect(await call("promote", { candidateId, body: { seenLive: 1 } })).toEqual({ liveVersion: 2 });
  expect(await call("promote", { candidateId, body: { seenLive: 1 } })).toEqual({ liveVersion: 2 });
  expect(await call("rollBack", { agentId, body: { to: 1, seenLive: 7 } })).toMatchObject({ code: "refused" });
  expect(await call("rollBack", { agentId, body: { to: 1, seenLive: 2 } })).toEqual({ liveVersion: 3 });

  const by = 'Owner, through the token "CI"';
  expect(await call("getAgent", { agentId })).toMatchObject({ liveVersion: 3, connected: false });
  expect((await call("listVersions", { agentId })).items).toMatchObject([
    { release: { restores: 1, by } },
    { release: { candidateId, by } },
    { release: null },
  ]);
  expect(await db.auditEvent.findFirst({ where: { kind: "promotion" } })).toMatchObject({ by });

  // After the repair: the scripted judge cannot check this turn, which would rightly leave it inconclusive.
  const said = "Call me on 415-555-0134 or write to pat@example.com";
  const body = {
    calls: [{ id: "sent", turns: [{ caller: said, agent: "I will call 415-555-0134." }] }, { id: "bad" }],
  };
  const receipts = await Promise.all([call("sendCalls", { agentId, body }), call("sendCalls", { agentId, body })]);
  expect(receipts.toSorted((one, other) => one.added - other.added)).toMatchObject([
    { added: 0, duplicates: 1, skipped: 1, problems: [expect.stringContaining("item 2")] },
    { added: 1, duplicates: 0 },
  ]);
  await work();
  const sent = await call("listCalls", { agentId, name: "sent" });
  expect(sent.total).toBe(1);
  expect((await call("getCall", { callId: sent.items[0].id })).turns).toMatchObject([
    { caller: "Call me on [phone number] or write to [e-mail address]", reply: "I will call [phone number]." },
  ]);

  expect([...unused]).toEqual(["getTextForCallers", "replaceDocument", ...Object.keys(TEST_OPERATIONS)]);
});

it("replaces a stale document once its text has been read, and changes a draft only when asked", async () => {
  const shop = await client(() =>
    releasingShop({ repaired: false, calls: [], definition: shopWithSecrets({ documentOn: "prices" }) }),
  );
  const { call, db, agentId, draft, live } = shop;
  await saveDocuments(db, agentId, [fileOf("prices.md", "- Tune-up: $95\n")], null);
  addStaleCall(shop);
  await shop.sync();
  shop.leaveDraft();
  const [{ id: failureId }] = (await call("listFailures", { agentId })).items;
  const replace = (more) => call("replaceDocument", { failureId, body: { seenLive: 1, ...more } });
  expect(await replace({ carryIntoDraft: true })).toMatchObject({
    status: 409,
    message: expect.stringContaining("prices.md"),
  });
  expect(await call("getTextForCallers", { agentId, document: "other.md" })).toMatchObject({ status: 404 });

  const { text, hash } = await call("getTextForCallers", { agentId, document: "prices.md" });
  expect([text, await replace({ upload: [hash], carryIntoDraft: true })]).toEqual([
    "- Tune-up: $95\n",
    { liveVersion: 2 },
  ]);
  const replaced = dataOf(live(), "prices");
  await call("rollBack", { agentId, body: { to: 1, seenLive: 2 } });
  expect(dataOf(live(), "prices")).not.toEqual(replaced);
  expect(dataOf(draft(), "prices")).toEqual(replaced);
});

it("lists and replaces scenarios, and estimates, starts and reads a run of them", async () => {
  const { call, addShop, work, db, model, unused } = await client();
  const said = "I am on 415-555-0134. How much is a flat repair?";
  const turns = [{ caller: said, agent: "A flat repair is $18.", node: "prices" }];
  const { agentId } = await addShop({ ...shopFiles(), calls: [callsFile([{ id: "pat", turns }])] });
  expect(await call("startTestRun", { agentId, body: {} })).toMatchObject({ status: 409 });
  await saveConversation(db, { callId: (await db.call.findFirstOrThrow()).id, name: "Pat", form: "says" });

  const { items } = await call("listScenarios", { agentId });
  expect(items).toEqual([{ name: "Pat", from: "pat", says: ["I am on [phone number]. How much is a flat repair?"] }]);
  const replace = (...scenarios) => call("replaceScenarios", { agentId, body: { scenarios } });
  expect(await replace(TUNE_UP, { ...FLAT_REPAIR, expect: [{ node: "Billing" }] })).toMatchObject({
    status: 400,
    message: expect.stringMatching(/scenario 2.*no node "Billing"/),
  });
  expect(await replace(...items, TUNE_UP)).toEqual({ added: 1, replaced: 1, removed: 0 });
  expect((await scenariosOf(db, agentId))[0].says).toEqual([said]);

  const body = { tries: 2 };
  expect(await call("estimateTestRun", { agentId, body })).toMatchObject({ scenarios: 2, tries: 4, cost: null });
  expect(model.requests).toEqual([]);
  for (const refused of [{ scenarios: ["Nobody"] }, { on: "patch" }, { on: "draft" }])
    expect(await call("startTestRun", { agentId, body: refused })).toMatchObject({ status: 409 });
  expect(await call("startTestRun", { agentId, body: { tries: 0 } })).toMatchObject({ status: 400 });
  const { id: testRunId, status, scenarios } = await call("startTestRun", { agentId, body });
  expect([status, scenarios[0].outcome]).toEqual(["queued", "inconclusive"]);
  await work();
  expect(await call("getTestRun", { testRunId })).toMatchObject({
    status: "done",
    scenarios: [
      { name: "Pat", outcome: "pass", passed: 2, tries: 2 },
      { name: "Tune-up", outcome: "fail", passed: 0, tries: 2 },
    ],
  });
  expect(await call("getTestRun", { testRunId: "nothing" })).toMatchObject({ status: 404 });
  expect(Object.keys(TEST_OPERATIONS).filter((name) => unused.has(name))).toEqual([]);
});

it("pages without a gap or a repeat, and names what is wrong with a request", async () => {
  const { call, addShop, ask, authorization, db, port } = await client();
  const { agentId } = await addShop();
  const seen = [];
  for (let page = 1; page !== null; ) {
    const { items, nextPage } = await call("listCalls", { agentId, page, perPage: 2 });
    seen.push(...items.map(({ id }) => id));
    page = nextPage;
  }
  const stored = await db.call.count();
  expect([seen.length, new Set(seen).size]).toEqual([stored, stored]);
  expect((await call("listCalls", { agentId, page: 999 })).items).toEqual([]);

  const tooMany = Array.from({ length: LIMITS.apiCalls.count + 1 }, (_, id) => greeting(id));
  const deep = `{"calls":[{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}]}`;
  for (const [name, input, status, words] of [
    ["listAgents", { perPage: 101 }, 400, "perPage"],
    ["listFailures", { agent: agentId }, 400, '"agent"'],
    ["listCalls", { agentId, name: "a\0" }, 400, "name"],
    ["getCall", { callId: 2 ** 31 }, 400, "callId"],
    ["getRepair", { repairId: "none" }, 404, "Nothing has this id"],
    ["startRepair", { failureId: "none" }, 404, "Nothing has this id"],
    ["sendCalls", { agentId: "none", body: { calls: [greeting(1)] } }, 404, "Nothing has this id"],
    ["sendCalls", { agentId, body: '{"calls": [' }, 400, "not valid JSON"],
    ["sendCalls", { agentId, body: deep }, 400, "nests deeper"],
    ["sendCalls", { agentId, body: { calls: [{ id: 1 }] } }, 400, "item 1"],
    ["sendCalls", { agentId, body: { calls: tooMany } }, 400, "1000"],
    ["sendCalls", { agentId, body: " ".repeat(LIMITS.apiCalls.bytes + 1) }, 413, "at most"],
    ["rollBack", { agentId, body: { to: 1 } }, 400, "seenLive"],
    ["rollBack", { agentId, body: { to: 1, seenLive: 1, agentId: "other" } }, 400, "agentId"],
  ]) {
    expect(await call(name, input)).toMatchObject({ status, message: expect.stringContaining(words) });
  }
  expect(await db.call.count()).toBe(stored);
  expect((await ask("/api/v1/nothing", { authorization })).json.error.code).toBe("not_found");
  expect(await ask("/api/v1/agents", { method: "DELETE", authorization })).toMatchObject({ status: 405 });

  const path = `/api/v1/agents/${agentId}/rollback`;
  const unannounced = request({ host: "127.0.0.1", port, path, method: "POST", headers: { authorization } });
  unannounced.write(" ".repeat(LIMITS.formBytes + 1));
  expect((await once(unannounced, "response"))[0].statusCode).toBe(413);
  unannounced.on("error", () => {}).destroy();
});

it("takes a token and never a cookie, limits its rate, and stops at its revocation", async () => {
  const { call, ask, sessions, db, authorization } = await client();
  const cookie = cookieIn(await sessions.start("owner"));
  expect((await ask("/api/v1/agents", { cookie })).status).toBe(401);
  expect((await ask("/api/views/agents", { authorization })).status).toBe(401);

  for (let n = 0; n < LIMITS.requests.perToken.count; n++) await ask("/api/v1/nothing", { authorization });
  expect(await call("listAgents")).toMatchObject({ status: 429, headers: { "retry-after": expect.any(String) } });

  const token = await db.apiToken.findFirstOrThrow();
  expect(token.lastUsedAt).not.toBeNull();
  await revokeToken(db, token.id, OWNER);
  expect(await call("listAgents")).toMatchObject({ status: 401, code: "unauthenticated" });
});

it("finishes a release to Dograh that is under way when the server is told to stop", async () => {
  const { keys, db, fake, survivor, live, number } = await releasingShop();
  const { ask, drain } = await serve(keys);
  const token = await createToken(keys, { name: "CI", role: "designer", client: null }, OWNER);
  const seenLive = await number();
  const stopping = new Promise((resolve) => {
    fake.interfere = () => {
      fake.interfere = () => undefined;
      resolve(drain(25_000));
    };
  });
  const answer = ask(`/api/v1/candidates/${survivor.id}/promote`, {
    authorization: `Bearer ${token}`,
    body: { seenLive },
  });
  await stopping;
  expect([live().version_number, await number(), await db.releaseIntent.count()]).toEqual([
    seenLive + 1,
    seenLive + 1,
    0,
  ]);
  expect((await answer).json).toEqual({ liveVersion: seenLive + 1 });
});

it("lists each finding with its contacts masked, and still calls a partly checked call correct", async () => {
  const { call, addShop, db } = await client();
  const partly = { id: "partly", turns: [BOOKING.turns[0]] };
  const { agentId } = await addShop({ ...shopFiles(), calls: [callsFile([BOOKING, partly])] });
  await saveVerdicts(db, {}, bookingVerdict);
  const { items } = await call("listCalls", { agentId, status: "correct" });
  expect(items).toMatchObject([{ name: "partly", status: "correct", partlyChecked: true }]);

  const [{ id: callId }] = (await call("listCalls", { agentId, status: "wrong" })).items;
  const { turns } = await call("getCall", { callId });
  expect(turns.at(-2).verdict).toMatchObject({
    checked: true,
    findings: [],
    unchecked: ["We use the best tubes in town."],
  });
  expect(turns.at(-1).verdict.findings).toMatchObject([
    { level: "serious", words: "$40", truth: "$85", citation: "Tune-up: $85", source: { name: "prices.md" } },
    { level: "serious", failureType: "wrong_argument", words: null, tool: "book_slot", foundBy: "model" },
    { level: "doubt", words: "$12" },
    { level: "minor", words: "mate" },
  ]);
  expect(JSON.stringify(turns)).not.toContain("555-0134");
});

it("says of each call whether it met each goal", async () => {
  const { call, db } = await client();
  const { agentId } = await addAgent(db, deskFiles());
  for (const goal of [BOOKED, HAPPY]) await saveGoal(db, { agentId, goal }, "Owner");
  const [listed] = (await call("listCalls", { agentId, name: "leaves-a" })).items;
  const goals = [
    { name: BOOKED.name, outcome: "missed" },
    { name: HAPPY.name, outcome: "inconclusive" },
  ];
  expect([listed.goals, (await call("getCall", { callId: listed.id })).goals]).toEqual([goals, goals]);
});
