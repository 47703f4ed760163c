import { afterEach, describe, expect, test } from "vitest";
import { checkCall } from "@/lib/engine/blame/check-call";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { callFromPlain } from "@/lib/engine/calls/plain-call";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { APPROVAL, startFakeGuild } from "@/test/fakes/guild";
import { withRule } from "@/test/fixtures/builders";
import { BIKE_SHOP, PRICE_LIST, priceTurn } from "@/test/fixtures/scripted-shop";
import { askSecondOpinion } from "./ask-second-opinion";
import { guildFromEnv } from "./guild-settings";
import { maskerFor } from "./mask";
import { openGuild } from "./open-guild";

const knowledge = await readKnowledge([{ name: "prices.md", bytes: new TextEncoder().encode(PRICE_LIST) }]);
const live = { workflow: BIKE_SHOP, tools: [], knowledge };
const plainCalls = [
  {
    id: "+15550142",
    turns: [{ ...priceTurn("brake bleed", "$90"), caller: "It's Ines. How much is the brake bleed?" }],
  },
  { id: "wheel", turns: [priceTurn("wheel truing")] },
];
const judge = createJudge(knowledge, null);
const calls = await Promise.all(plainCalls.map((call) => checkCall(live, callFromPlain(call, BIKE_SHOP), judge)));
const cells = calls.map(({ call }) => ({ caseId: `${call.id}#0`, status: "still_passes", passes: 4, tries: 4 }));
const survivor = {
  live,
  calls,
  failures: groupFailures(BIKE_SHOP, calls),
  workflow: withRule(BIKE_SHOP, "pricing", "Look it up."),
  decision: { outcome: "survived", reason: "", caveats: [], killedBy: null, confidence: 0.9, cells },
};

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function open(script, settings = {}) {
  const guild = await startFakeGuild(script);
  servers.push(guild);
  const reviewer = openGuild({ ...guild.settings, ...settings }, 5);
  return { guild, ask: (changes, signal) => askSecondOpinion(reviewer, { ...survivor, ...changes }, signal) };
}

const failing = (method, reply) => ({ override: (request) => (request.method === method ? reply : undefined) });

describe("a second opinion", () => {
  test("is asked with the edit and the turns, but no caller's name or call's id", async () => {
    const { guild, ask } = await open({ polls: 2 });
    expect(await ask()).toMatchObject({ by: "Guild", status: "agrees", link: expect.stringContaining("/sessions/0") });
    expect(guild.inputs).toMatchObject([
      {
        candidate: { operation: "hand_edit", diff: expect.stringContaining("{+ Look it up.+}") },
        triggering_failure: {
          caller_utterance: "It's …. How much is the brake bleed?",
          ground_truth: "| brake bleed | $58 |",
        },
        historical_cases: [{ persona_id: "case-1", expected_behaviour: "| wheel truing | $35 |" }],
      },
    ]);
    expect(guild.requests[0].body).not.toMatch(/Ines|5550142/);
  });

  test.each(["rejected", "inconclusive"])("is never asked about a candidate that is %s", async (outcome) => {
    const { guild, ask } = await open();
    expect([await ask({ decision: { ...survivor.decision, outcome } }), guild.requests]).toEqual([null, []]);
  });

  test.each([
    [{ verdict: "reject" }, []],
    [{ fixes_new_failure: false }, []],
    [{ regression_risk: [{ persona_id: "case-1", would_regress: true, reasoning: "No." }] }, [{ caseId: "wheel#0" }]],
  ])("objects on %j, whatever else it says", async (doubt, risks) => {
    expect(await (await open({ output: { ...APPROVAL, ...doubt } })).ask()).toMatchObject({ status: "objects", risks });
  });

  test("is read from a text agent that stays waiting, past a failed poll", async () => {
    let polls = 0;
    const { ask } = await open({
      output: { text: `\`\`\`json\n${JSON.stringify(APPROVAL)}\n\`\`\`` },
      status: "WAITING",
      override: ({ method }) => (method === "GET" && polls++ === 0 ? { status: 502, body: "" } : undefined),
    });
    expect((await ask()).status).toBe("agrees");
  });

  test.each([
    ["refused the key", {}, { apiKey: "key_1:wrong" }],
    ["no such workspace", {}, { workspace: "other/place" }],
    ["HTTP 500: [key]", failing("POST", { status: 500, body: { message: "s3cret-value" } }), {}],
    ["HTTP 500", failing("GET", { status: 500, body: {} }), {}],
    ["could not be read", failing("POST", { status: 200, body: "<html>" }), {}],
    ["Out of tokens", { status: "ERROR", events: [{ type: "runtime_error", content: "Out of tokens" }] }, {}],
    ["expected form", { output: { verdict: "promote" } }, {}],
    ["no opinion in 0.3 s", { polls: Infinity }, { timeoutSeconds: 0.3 }],
  ])("is unavailable with the reason %j, and never asked twice", async (reason, script, settings) => {
    const { guild, ask } = await open(script, settings);
    expect(await ask()).toMatchObject({ status: "unavailable", reason: expect.stringContaining(reason) });
    expect(guild.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
  });

  test("is unavailable when Guild is down, and rejects when cancelled", async () => {
    const { guild, ask } = await open();
    await expect(ask({}, AbortSignal.abort(new Error("stopped")))).rejects.toThrow("stopped");
    await guild.close();
    expect(await ask()).toMatchObject({ status: "unavailable", link: null });
  });

  test("links only to a web address", async () => {
    const created = { status: 201, body: { id: "0", session_url: "javascript:alert(1)" } };
    expect((await (await open(failing("POST", created))).ask()).link).toBeNull();
  });
});

test.each([
  ["my name is chain wheel, how much is a puncture repair?", "my … is …, how much is a puncture repair?"],
  ["call me on five five five oh one four two", "… me …"],
  ["I have diabetes and I'm at 12 Elm Street", "I have … and I'm at …"],
  ["it is will@shop.me or 555-0142", "it is … or …"],
  ["Tell Will the price", "Tell … the price"],
  ["saddle here, what is the price?", "… here, what is the price?"],
  ["Меня зовут Анна", "…"],
])("%j is sent as %j", (said, sent) => {
  expect(maskerFor(live)(said, { context: { customer: { name: "Jo Saddle" } } })).toBe(sent);
});

test("Guild is set by its workspace, which needs a key", () => {
  expect(guildFromEnv({ GUILD_API_KEY: "a:b" })).toBeNull();
  expect(() => guildFromEnv({ GUILD_WORKSPACE: "a/b" })).toThrow("GUILD_API_KEY");
  expect(() => guildFromEnv({ GUILD_WORKSPACE: "../b", GUILD_API_KEY: "a:b" })).toThrow("owner/workspace");
});
