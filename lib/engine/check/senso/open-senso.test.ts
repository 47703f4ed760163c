import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { startFakeSenso } from "@/test/fakes/senso";
import { say, scriptedModel } from "@/test/fixtures/builders";
import { callOf, knowledgeOf, summaryOf, toolCall } from "@/test/harness/judging";
import { openSenso } from "./open-senso";
import { sensoFromEnv } from "./settings";

const HELD = "Timing belt: $520\n\nWheel alignment: $90\n\nOil change: $55\n\nWe never lend cars.";
const belt = (price) => ["How much is a timing belt?", `A timing belt is ${price}.`];

async function setUp({ override = undefined, settings = {}, model = null, documents = ["Oil change: $49"] } = {}) {
  const senso = await startFakeSenso(override);
  onTestFinished(senso.close);
  const held = senso.add("Workshop", HELD);
  const source = openSenso({ ...senso.settings, contentIds: [held.id], ...settings });
  const judge = createJudge(await knowledgeOf(...documents), model, { source });
  return { senso, held, source, judge, verdictOn: (lines) => judge.judgeLastTurn(callOf(lines)) };
}

describe("verdicts", () => {
  const stale = toolCall("retrieve_from_knowledge_base", { chunks: [{ text: "Timing belt: $400" }] });
  it.each([
    ["pass", belt("$520")],
    ["$520", belt("$450")],
    ["$520", belt("$1")],
    ["$520", [belt("")[0], stale, "It's $400."]],
    ["pass", ["A timing belt and an oil change?", "The timing belt is $520 and the oil change is $49."]],
    ["pass", ["A timing belt and an oil change?", "Together that's $569."]],
    ["unlisted", ["How much is a clutch?", "It's $800."]],
  ])("gives %s for %j", async (expected, lines) => {
    expect(summaryOf(await (await setUp()).verdictOn(lines))).toBe(expected);
  });

  it("cites the chunk and its version", async () => {
    const { verdictOn, held } = await setUp();
    expect((await verdictOn(belt("$450"))).citation).toEqual({
      source: "knowledge",
      name: "Workshop (Senso)",
      text: "Timing belt: $520",
      place: "passage 1",
      version: held.version,
    });
  });

  it("never fails an answer only because Senso finds nothing", async () => {
    const { verdictOn } = await setUp({ documents: [] });
    expect(summaryOf(await verdictOn(["How much is a clutch?", "It's $800."]))).toBe("inconclusive");
    expect(summaryOf(await verdictOn(belt("$450")))).toBe("$520");
  });

  it("shows the model what Senso holds on a turn that it could not settle", async () => {
    const model = scriptedModel(({ messages }) => {
      const found = messages[1].content.includes("never lend")
        ? [
            {
              reasoning: "Because.",
              type: "ungrounded_fabrication",
              severity: "serious",
              evidence: "We never lend cars.",
            },
          ]
        : [];
      return say(JSON.stringify({ turns: [{ turn: 0, faults: found, claims: "uncovered" }] }));
    });
    const verdict = await (await setUp({ model })).verdictOn(["Do you lend cars?", "Yes, we lend cars."]);
    expect(verdict).toMatchObject({ outcome: "fail", decidedBy: "model", citation: { name: "Workshop (Senso)" } });
  });
});

describe("requests", () => {
  it("makes none for what the knowledge settles, or for small talk", async () => {
    const { judge, senso } = await setUp();
    const verdicts = await judge.judgeCall(callOf(["Oil change?", "$49.", "Oil change?", "$55.", "Thanks.", "Bye."]));
    expect([verdicts.map(summaryOf), senso.requests]).toEqual([["pass", "$49", "unchecked"], []]);
  });

  it("asks a repeated question once, within its scope and out of the gap report", async () => {
    const { verdictOn, senso, held } = await setUp();
    await Promise.all([verdictOn(belt("$520")), verdictOn(belt("$450"))]);
    await verdictOn(belt("$300"));
    expect(senso.requests).toMatchObject([
      { headers: { "x-senso-signals": "off" }, body: { content_ids: [held.id], require_scoped_ids: true } },
    ]);
  });

  it("drops content outside the scope, and asks nothing with an empty one", async () => {
    const results = [{ content_id: "another", chunk_index: 0, chunk_text: "Timing belt: $450" }];
    const leaking = await setUp({ override: () => ({ status: 200, body: { total_results: 1, results } }) });
    expect(await leaking.source.search("timing belt")).toEqual([]);
    const { source, senso } = await setUp({ settings: { contentIds: [] } });
    expect([await source.search("timing belt"), senso.requests]).toEqual([[], []]);
  });

  it("shortens a question that is too long", async () => {
    expect(await (await setUp()).source.search(`${"🚗 ".repeat(3000)} timing belt`)).toHaveLength(1);
  });

  it("does not let one caller's abort end another's identical question", async () => {
    const { source, senso } = await setUp({ override: () => (senso.requests.length === 1 ? "hang" : undefined) });
    const controller = new AbortController();
    const results = Promise.allSettled([source.search("timing", controller.signal), source.search("timing")]);
    await vi.waitFor(() => expect(senso.requests).toHaveLength(1));
    controller.abort();
    expect(await results).toMatchObject([{ status: "rejected" }, { value: [{ text: "Timing belt: $520" }] }]);
  });
});

describe("faults", () => {
  const status = (code, more = {}) => ({ status: code, body: { status: code, message: "No." }, ...more });

  it.each([
    [status(400, { body: { status: 400, errors: [{ field: "query", message: "bad" }] } }), /query: bad/, 3],
    [status(402), /out of credits/, 1],
    [status(429, { headers: { "retry-after": "0" } }), /429/, 9],
    [status(429, { headers: { "retry-after": "3600" } }), /429/, 3],
    [status(500), /500/, 3],
    [status(503), /503/, 3],
    [{ status: 200, body: "<html>" }, /could not be read/, 3],
    [{ status: 200, body: {} }, /could not be read/, 3],
    ["drop", /could not be reached/, 3],
    ["hang", /in time/, 3],
  ])("is inconclusive on %j, and soon stops asking", async (reply, reason, sent) => {
    const settings = reply === "hang" ? { timeoutSeconds: 0.5 } : {};
    const { verdictOn, senso } = await setUp({ override: () => reply, settings });
    for (const price of ["$520", "$450", "$1", "$2", "$3"]) {
      const undecided = { outcome: "inconclusive", failureType: null, reasoning: expect.stringMatching(reason) };
      expect(await verdictOn(belt(price))).toMatchObject(undecided);
    }
    expect(summaryOf(await verdictOn(["Oil change?", "$49."]))).toBe("pass");
    expect(senso.requests).toHaveLength(sent);
  });

  it("remembers no failure", async () => {
    const { verdictOn, senso } = await setUp({
      override: () => (senso.requests.length === 1 ? status(500) : undefined),
    });
    expect(summaryOf(await verdictOn(belt("$520")))).toBe("inconclusive");
    expect(summaryOf(await verdictOn(belt("$520")))).toBe("pass");
  });

  it.each([
    [{ settings: { apiKey: "tgr_other" } }, /refused the API key/],
    [{ settings: { contentIds: ["prices"] } }, /content_ids/],
    [{ override: () => status(403) }, /scope/],
    [{ override: () => ({ status: 404, body: "404 page not found" }) }, /not at that address/],
    [{ override: () => status(307, { headers: { location: "/elsewhere" } }) }, /not at that address/],
  ])("names the setting to fix: %#", async (options, message) => {
    const { verdictOn, senso } = await setUp(options);
    const error = { fault: "settings", message: expect.stringMatching(message) };
    await expect(verdictOn(belt("$520"))).rejects.toMatchObject(error);
    expect(senso.requests).toHaveLength(1);
  });
});

it("reads its settings from the environment", () => {
  expect(sensoFromEnv({ SENSO_API_KEY: " " })).toBeNull();
  expect(sensoFromEnv({ SENSO_API_KEY: " tgr_a\n", SENSO_BASE_URL: "" })).toEqual({ apiKey: "tgr_a" });
  expect(() => sensoFromEnv({ SENSO_API_KEY: "tgr_a", SENSO_BASE_URL: "senso" })).toThrow(/^SENSO_BASE_URL: must/);
  expect(() => sensoFromEnv({ SENSO_API_KEY: "tgr_a", SENSO_CONTENT_IDS: "1,2" })).toThrow(/^SENSO_CONTENT_IDS: must/);
});
