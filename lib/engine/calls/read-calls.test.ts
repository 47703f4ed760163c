import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "@/lib/base/input-error";
import { edited, fileOf } from "@/test/fixtures/builders";
import { BIKE_SHOP, GOOD_CALLS, priceTurn, WRONG_CALL } from "@/test/fixtures/scripted-shop";
import { pathOf, speakingNodeOf } from "./call";
import { readCalls } from "./read-calls";
import { writeCalls } from "./write-calls";

const read = (content, workflow = BIKE_SHOP) => readCalls([fileOf("calls.jsonl", content)], workflow, []);
const lines = GOOD_CALLS.map((call) => JSON.stringify(call));

describe("files of calls", () => {
  it.each([
    ["JSON Lines", lines.join("\n")],
    ["Windows line ends, a byte order mark and empty rows", `\uFEFF\r\n${lines.join("\r\n\r\n")}\r\n`],
    ["a pretty-printed array", JSON.stringify(GOOD_CALLS, null, 2)],
    ["an array with a call on each line", `[\n${lines.join(",\n")}\n]`],
    ["an object with a list", JSON.stringify({ calls: GOOD_CALLS }, null, 1)],
    ["a call given twice", [...lines, lines[0]].join("\n")],
  ])("reads %s", async (_, content) => {
    expect(await read(content)).toEqual(await read(GOOD_CALLS));
    expect((await read(content)).calls.map(({ id }) => id)).toEqual(["chain", "puncture", "wheel"]);
  });

  it.each([
    ['{"id": "x", "turns": [', /calls.jsonl, line 1, column \d+: this is not valid JSON/],
    [{ id: "x", turns: [priceTurn("wheel truing", "$35", "gone")] }, /line 1, call "x": turn 1 names the node "gone"/],
    [{ id: "x", turns: [{ caller: "Hi" }, { caller: "Hello?" }] }, /call "x": turns.0.agent is missing/],
    [{ id: "x", turns: [{ caller: "Hi", agent: "a".repeat(50_001) }] }, /turn 1 is longer than the limit/],
    [{ id: 4, logs: null }, /call "4": it has no log/],
    [BIKE_SHOP, /it is a workflow, not a call/],
  ])("reports a bad call and reads the rest, case %#", async (bad, message) => {
    const { calls, problems } = await read([typeof bad === "string" ? bad : JSON.stringify(bad), ...lines].join("\n"));
    expect(calls).toHaveLength(3);
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
  });

  it("reports two different calls with one id", async () => {
    const { problems } = await read([GOOD_CALLS[0], { ...WRONG_CALL, id: "chain" }]);
    expect(problems[0].message).toMatch(/item 2, call "chain": a different call has the same id/);
  });

  it.each([
    ["[]", /holds no calls/],
    ["", /holds no calls/],
    ['[\n {"id": 1,\n "turns": }', /line 3, column 11/],
  ])("refuses %j, which holds no readable call", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it("gives calls or an InputError for any JSON in a call's fields", async () => {
    const event = fc.record({
      type: fc.constantFrom("rtf-bot-text", "rtf-function-call-start", "rtf-function-call-end"),
      payload: fc.jsonValue(),
    });
    const call = fc.oneof(
      fc.record({
        id: fc.jsonValue(),
        turns: fc.array(fc.record({ agent: fc.string(), node: fc.jsonValue(), tools: fc.jsonValue() })),
      }),
      fc.record({
        id: fc.nat(),
        mode: fc.constantFrom("ari", "textchat"),
        logs: fc.record({ realtime_feedback_events: fc.array(event) }),
      }),
    );
    await fc.assert(
      fc.asyncProperty(call, async (value) => {
        const result = await read([value]).catch((error) => error);
        expect(result instanceof InputError || result.calls.length === 1).toBe(true);
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

describe("plain calls", () => {
  it("get the edges that lead to the node that spoke, by id or by name", async () => {
    const { calls } = await read([{ id: 1, turns: [{ caller: "Hi", agent: "Bye.", node: "BYE" }] }]);
    expect(pathOf(calls[0].turns[0])).toEqual(["welcome", "pricing", "bye"]);
  });

  it("have their node guessed, and marked so, when they name none", async () => {
    const turns = ["How much is a new chain?", "Can I book for Friday?"].map((caller) => ({ caller, agent: "Yes." }));
    const { calls } = await read([{ id: 1, turns }]);
    expect(calls[0].turns.map((turn) => [speakingNodeOf(turn), turn.routeGuessed])).toEqual([
      ["pricing", true],
      ["booking", true],
    ]);
  });

  it("read back the same after being written", async () => {
    const { calls } = await read([...GOOD_CALLS, { ...WRONG_CALL, startedAt: "2027-01-02T09:30:00.000Z" }]);
    expect(calls[3].startedAt).toBe("2027-01-02T09:30:00.000Z");
    expect((await read(writeCalls(calls))).calls).toEqual(calls);
  });
});

describe("Dograh runs", () => {
  const workflow = edited(BIKE_SHOP, "welcome-pricing", { transition_speech: "Hold on." });
  const at = (second) => new Date(second * 1000).toISOString();
  const event = (turn, second, type, payload) => ({ type: `rtf-${type}`, turn, timestamp: at(second), payload });
  const crossing = (turn, second) => [
    event(turn, second, "node-transition", { node_id: "pricing" }),
    event(turn, second, "function-call-start", { function_name: "prices", tool_call_id: "a", arguments: {} }),
    event(turn, second, "function-call-end", { tool_call_id: "a", result: "{'status': 'done'}" }),
  ];
  const run = (mode, events) => ({
    id: 7,
    mode,
    public_access_token: "secret",
    logs: { realtime_feedback_events: events },
  });
  const outline = (call) =>
    call.turns.map(({ caller, steps }) => [caller, ...steps.map((step) => `${step.node}: ${step.text}`)]);

  it("split a text chat's speech around the transition speech, which the model never saw", async () => {
    const events = [
      event(0, 0, "bot-text", { text: "Bike shop, hello." }),
      event(1, 1, "user-transcription", { text: "Prices?", final: true }),
      ...crossing(1, 2),
      event(1, 3, "future-type", 5),
      event(1, 3, "bot-text", { text: "Gladly.\n\nHold on.\n\nFirst.\n\nSecond." }),
    ];
    const [call] = (await read([run("textchat", events)], workflow)).calls;
    expect(outline(call)).toEqual([
      [null, "welcome: Bike shop, hello."],
      ["Prices?", "welcome: Gladly.", "pricing: First.\n\nSecond."],
    ]);
    expect(JSON.stringify(call)).not.toContain("secret");
  });

  it("count when the agent was silent and each has a file to itself, unless none has a reply", async () => {
    const heard = event(1, 1, "user-transcription", { text: "Prices?", final: true });
    const silent = (id) => fileOf(`${id}.json`, { ...run("twilio", [heard]), id });
    const { calls, problems } = await readCalls([silent(1), fileOf("good.json", GOOD_CALLS[0])], workflow, []);
    expect([calls.map(({ id }) => id).sort(), problems]).toEqual([["1", "chain"], []]);
    await expect(readCalls([silent(1), silent(2)], workflow, [])).rejects.toThrow("it holds no reply");
  });

  it("put a voice log's late and merged events back in order", async () => {
    const events = [
      ...crossing(2, 2),
      event(1, 2.5, "bot-text", { text: "Bike shop, hello.", timestamp: at(0) }),
      event(2, 3, "user-transcription", { text: "Pri", final: false }),
      event(2, 9, "user-transcription", { text: "Prices?\nHello?", final: true }),
      event(2, 12, "bot-text", { text: "Which job?", timestamp: at(10) }),
    ];
    const [call] = (await read([run("twilio", events)], workflow)).calls;
    expect(outline(call)).toEqual([
      [null, "welcome: Bike shop, hello."],
      ["Prices?", "welcome: ", "pricing: "],
      ["Hello?", "pricing: Which job?"],
    ]);
  });

  it("are refused when they name a node that the workflow lacks", async () => {
    await expect(read([run("ari", [event(1, 0, "node-transition", { node_id: "old" })])])).rejects.toThrow(
      /call "7".+node "old"/,
    );
  });
});
