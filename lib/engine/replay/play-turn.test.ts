import { describe, expect, it } from "vitest";
import { finalNodeOf } from "@/lib/engine/calls/call";
import { readTools } from "@/lib/engine/workflow/tools";
import { agentOf, callsOf, edited, fileOf, invoke, say, scriptedModel } from "@/test/fixtures/builders";
import { BIKE_SHOP, GOOD_CALLS, LOOKUP, PRICE_LIST } from "@/test/fixtures/scripted-shop";
import { withInferredTools } from "./infer-tools";
import { playTurn } from "./play-turn";
import { readToolSamples } from "./read-tool-samples";
import { sameArguments } from "./same-arguments";
import { NoToolAnswerError, toolAnswers } from "./tool-answers";

const bookSlot = {
  tool_uuid: "tool-1",
  name: "Book slot!",
  category: "http_api",
  definition: {
    config: {
      method: "POST",
      url: "https://example.test/?key=secret",
      headers: { Authorization: "secret" },
      customMessage: "One moment.",
      parameters: [{ name: "day", type: "string", description: "The day" }],
    },
  },
};
const tools = readTools(fileOf("tools.json", [bookSlot]));

async function play(
  replies,
  { workflow = BIKE_SHOP, node = "welcome", channel = "text", before = [], recorded = [], live = undefined } = {},
) {
  const agent = await agentOf(workflow, PRICE_LIST, tools);
  const model = scriptedModel(replies);
  const turns = [...before, { caller: "Hi", node, steps: [], reply: "" }];
  const answerTool = toolAnswers(agent, await (recorded.length ? callsOf(agent, recorded) : []))();
  const call = { id: "c", channel, simulated: false, context: { shop: "Spokes" }, turns };
  return { ...(await playTurn(agent, call, { model, answerTool, now: new Date(0), live })), requests: model.requests };
}

const namesIn = (request) => request.tools?.map((tool) => tool.function.name);

describe("playing a turn", () => {
  it("crosses an edge, changes the prompt and the functions, and asks again at once", async () => {
    const workflow = edited(edited(BIKE_SHOP, "global", { prompt: "For {{shop}}." }), "welcome-pricing", {
      transition_speech: "Putting you through.",
    });
    const { turn, requests } = await play([invoke("prices", {}, "Sure."), say("Which job?")], { workflow });
    expect(requests.map(namesIn)).toEqual([
      ["prices", "booking"],
      [LOOKUP, "booking", "done"],
    ]);
    expect(requests[1].messages).toEqual([
      { role: "system", content: "For Spokes.\n\n[pricing] Answer questions about prices. Be brief." },
      { role: "assistant", content: "Bike shop, hello." },
      { role: "user", content: "Hi" },
      { role: "assistant", content: "Sure." },
      {
        role: "assistant",
        tool_calls: [{ id: "id-prices", type: "function", function: { name: "prices", arguments: "{}" } }],
      },
      { role: "tool", content: '{"status": "done"}', tool_call_id: "id-prices" },
    ]);
    expect(turn.reply).toBe("Sure.\n\nPutting you through.\n\nWhich job?");
  });

  it("leaves the previous node's functions in the request on an end node", async () => {
    const { requests } = await play([invoke("done"), say("Bye.")], { node: "booking" });
    expect(namesIn(requests[1])).toEqual(["book_slot", "done"]);
  });

  it.each([
    ["voice", "booking"],
    ["text", "pricing"],
  ])("in a %s call, an edge from an earlier turn's node ends on %s", async (channel, expected) => {
    const workflow = edited(BIKE_SHOP, "welcome-booking", { label: "Slot" });
    const first = await play([invoke("prices"), say("Which job?")], { workflow });
    const { turn } = await play([invoke("slot"), say("Right.")], {
      workflow,
      channel,
      node: "pricing",
      before: [first.turn],
    });
    expect(finalNodeOf(turn)).toBe(expected);
  });

  it("ends in silence when the arguments are not JSON", async () => {
    const broken = { text: "", calls: [{ id: "x", type: "function", function: { name: "prices", arguments: "{" } }] };
    const { turn, requests } = await play([broken]);
    expect([turn.reply, finalNodeOf(turn), requests.length]).toEqual(["", "welcome", 1]);
  });

  it("stops a turn that never replies", async () => {
    const { looped, requests } = await play(() => invoke("nothing"));
    expect([looped, requests.length]).toEqual([true, 10]);
  });

  it("answers a lookup from the knowledge", async () => {
    const { turn } = await play([invoke(LOOKUP, { query: "brake bleed" }), say("ok")], { node: "pricing" });
    const [lookup] = turn.steps[0].calls;
    expect(lookup.answeredFrom).toBe("documents");
    expect(JSON.parse(lookup.result).chunks[0]).toMatchObject({
      text: expect.stringContaining("$58"),
      filename: "prices.md",
    });
  });

  it("answers a tool from another call with the same arguments, and never makes an answer up", async () => {
    const setting = { node: "booking", recorded: GOOD_CALLS };
    const { turn } = await play([invoke("book_slot", { day: "friday" }), say("Done.")], setting);
    expect([turn.steps[0].calls[0].answeredFrom, turn.reply]).toEqual(["another_call", "One moment.\n\nDone."]);
    await expect(play([invoke("book_slot", { day: "Monday" })], setting)).rejects.toThrow(NoToolAnswerError);
  });
});

it("answers a tool that no call ran from a designer's sample, the one for its arguments first", async () => {
  const samples = [
    { name: "book_slot", result: { booked: true } },
    { name: "book_slot", arguments: { day: "Sunday" }, result: { booked: false } },
  ];
  const agent = { ...(await agentOf(BIKE_SHOP)), toolSamples: readToolSamples(fileOf("samples.json", samples)) };
  const answerFor = (day) =>
    toolAnswers(agent, [])()({ name: "book_slot", arguments: JSON.stringify({ day }) }, tools[0]);
  expect([answerFor("sunday"), answerFor("Monday")]).toEqual([
    { result: '{"booked": false}', answeredFrom: "sample" },
    { result: '{"booked": true}', answeredFrom: "sample" },
  ]);
});

describe("tools", () => {
  it("keeps no address or header of a listed tool", () => {
    expect(JSON.stringify(tools)).not.toContain("secret");
  });

  it("are rebuilt from the calls when only their ids are known", async () => {
    const agent = await agentOf(BIKE_SHOP);
    expect(withInferredTools(agent, await callsOf(agent, GOOD_CALLS)).tools).toMatchObject([
      {
        ids: ["tool-1"],
        name: "book_slot",
        kind: "action",
        parameters: [{ name: "day", type: "string", required: true }],
      },
    ]);
  });

  it.each([
    [{ time: "Tuesday 09:00" }, { time: "tuesday, 9:00" }, true],
    [{ time: "Tuesday 09:00" }, { time: "Tuesday 10:00" }, false],
    [{ day: "Friday" }, { day: "Monday" }, false],
    [{ day: "Friday" }, {}, false],
    [{ day: "Friday" }, { day: "Friday", discount: 100 }, false],
    [{ when: "Monday morning at the north branch" }, { when: "Monday morning at the south branch" }, false],
    [{ nights: 2 }, { nights: 3 }, false],
    [{ amount: 20 }, { amount: -20 }, false],
    [{ note: "The caller would like a quiet room upstairs" }, { note: "wants a quiet room" }, true],
    [{ note: "Please send it to 14 Lake Road tomorrow" }, { note: "Please send it to 41 Lake Road tomorrow" }, false],
  ])("%j and %j ask for the same thing: %s", (recorded, replayed, expected) => {
    expect(sameArguments({ arguments: JSON.stringify(recorded) }, { arguments: JSON.stringify(replayed) })).toBe(
      expected,
    );
  });
});

describe("a node with recordings", () => {
  const prompt = "On prices, play RECORDING_ID: tune_up [ A tune-up is $40. ] Or RECORDING_ID: jingle";
  const workflow = edited(BIKE_SHOP, "welcome", { prompt });
  const systemOf = async (workflow) => (await play([say("Hi")], { workflow })).requests[0].messages[0].content;

  it("is told of the markers after its prompt, and no other node is", async () => {
    expect((await systemOf(workflow)).split(`${prompt}\n\n`)[1]).toMatch(/▸ or ●/);
    expect(await systemOf(edited(BIKE_SHOP, "global", { prompt }))).not.toContain("▸");
  });

  it.each([
    ["▸ We open at nine.", "We open at nine."],
    ["We open at nine.", "We open at nine."],
    ["Well. ▸ We open at nine. ● tune_up", "We open at nine."],
    ["● tune_up", "A tune-up is $40."],
    ["● tune_up [ A tune-up is $85. ] ▸ Anything else?", "A tune-up is $40."],
    ["● made_up [ It is free. ]", ""],
  ])("plays %j as %j", async (text, heard) => {
    expect((await play([say(text)], { workflow })).turn.reply).toBe(heard);
  });

  it("keeps the marker in the history", async () => {
    const { requests } = await play([invoke("prices", {}, "● tune_up"), say("▸ More?")], { workflow });
    expect(requests[1].messages).toContainEqual({ role: "assistant", content: "● tune_up" });
  });

  it("cannot tell what a recording with no transcript says", async () => {
    await expect(play([say("● jingle [ It is $85. ]")], { workflow })).rejects.toMatchObject({ fault: "request" });
  });

  it("still plays the old audio when a patch edits only its transcript", async () => {
    const patched = edited(workflow, "welcome", { prompt: prompt.replace("$40", "$85") });
    const { turn } = await play([say("● tune_up [ A tune-up is $85. ]")], { workflow: patched, live: { workflow } });
    expect(turn.reply).toBe("A tune-up is $40.");
  });

  it("leaves bullets alone in an agent that has none", async () => {
    expect((await play([say("We do: ● brakes ● gears")])).turn.reply).toBe("We do: ● brakes ● gears");
  });
});
