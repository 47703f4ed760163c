import { describe, expect, onTestFinished, test } from "vitest";
import { openModels } from "@/lib/engine/models/open-models";
import { fakeCall, onLocalServer, startFakeOpenAi } from "@/test/fakes/openai";

const yes = () => ({ content: "Yes" });
const tools = [{ type: "function", function: { name: "go", description: "Go.", parameters: {} } }];

/** About `tokens` in the prompt, and 30 more for each earlier turn. */
function request(tokens, turns = 0) {
  const turn = [
    { role: "user", content: "How much is it?" },
    { role: "assistant", content: "That depends on the bicycle." },
  ];
  const history = Array(turns).fill(turn).flat();
  return {
    messages: [{ role: "system", content: "Sell".repeat(tokens) }, ...history, { role: "user", content: "Hi" }],
    tools,
  };
}

async function open(script, settings = {}) {
  const server = await startFakeOpenAi(script);
  onTestFinished(server.close);
  const { agent } = openModels({ baseUrl: server.baseUrl, agentModel: "m", ...settings });
  const ask = (each) =>
    agent.complete(each).then(
      ({ text }) => text,
      (error) => error,
    );
  const extra = () => server.requests.filter(({ max_tokens }) => max_tokens === 1).length;
  return { server, ask, extra };
}

describe("a server that leaves part of a request out stops all asking", () => {
  const CUT = { fault: "settings", obstacle: "prompt_cut", message: expect.stringContaining("context length") };

  test.each([
    ["a long prompt", request(6000)],
    ["a prompt that is barely too long", request(4100)],
    ["the oldest turns of a call", request(3900, 10)],
    ["an opening", { messages: request(5000).messages.slice(0, 1) }],
  ])("%s, even after shorter ones", async (_name, long) => {
    const { ask } = await open(onLocalServer(yes, { context: 4096 }));
    expect(await ask(request(1000))).toBe("Yes");
    expect(await ask(long)).toMatchObject(CUT);
    expect(await ask(request(10))).toMatchObject(CUT);
  });

  test("a prompt that is asked for several replies", async () => {
    const { ask, server } = await open(onLocalServer(yes, { context: 300 }));
    server.several = "given";
    expect(await ask({ ...request(400), n: 2 })).toMatchObject(CUT);
  });

  test("the functions", async () => {
    const { ask } = await open(onLocalServer(yes, { dropsFunctions: true }), { provider: "llama.cpp" });
    expect(await ask(request(100))).toMatchObject({ fault: "settings", obstacle: "no_functions" });
  });

  test.each([2, 4, 7])("exactly when a turn is lost, at %i characters a token", async (charactersPerToken) => {
    let wasCut = false;
    const sound = onLocalServer(yes, { charactersPerToken });
    const { ask } = await open(onLocalServer(yes, { context: 2048, charactersPerToken }));
    for (let turns = 0; !wasCut; turns++) {
      const each = request(500, turns);
      wasCut = (await sound(each)).usage.prompt_tokens > 2048;
      expect(await ask(each)).toEqual(wasCut ? expect.objectContaining(CUT) : "Yes");
    }
  });
});

describe("a sound server raises no alarm", () => {
  test("and costs a few requests, however many there are", async () => {
    const { ask, extra } = await open(onLocalServer(yes, {}));
    const answers = await Promise.all(Array.from({ length: 300 }, (_, at) => ask(request(2000, at % 60))));
    expect(new Set(answers)).toEqual(new Set(["Yes"]));
    expect(extra()).toBeLessThanOrEqual(4);
  });

  test("nor is it asked about functions once its model has called one", async () => {
    const { ask, extra } = await open(onLocalServer(() => ({ tool_calls: [fakeCall("go")] }), {}));
    await ask(request(100));
    expect(extra()).toBe(1);
  });

  const refusesLong = (body) =>
    JSON.stringify(body).length > 5000 ? { status: 400, body: { error: "too long" } } : onLocalServer(yes, {})(body);

  test.each([
    ["counts nothing", yes],
    ["gives one count for everything", () => ({ ...yes(), usage: { prompt_tokens: 9, completion_tokens: 1 } })],
    ["refuses what does not fit", refusesLong],
  ])("when it %s", async (_name, script) => {
    const { ask } = await open(script);
    expect([await ask(request(100)), await ask(request(1000))]).toEqual(["Yes", "Yes"]);
  });

  test("and a hosted provider is asked nothing more", async () => {
    const { ask, extra } = await open(onLocalServer(yes, {}), { provider: "openai" });
    expect([await ask(request(5000)), extra()]).toEqual(["Yes", 0]);
  });
});

test("an answer is not taken while the check cannot be made", async () => {
  let isDown = true;
  const { ask } = await open((body) => (isDown && body.max_tokens ? { status: 500 } : onLocalServer(yes, {})(body)));
  expect(await ask(request(100))).toMatchObject({ fault: "request" });
  isDown = false;
  expect(await ask(request(100))).toBe("Yes");
});
