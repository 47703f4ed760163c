import { afterEach, describe, expect, test } from "vitest";
import { fakeCall, startFakeOpenAi } from "@/test/fakes/openai";
import { Budget } from "./budget";
import { openEndpointModels } from "./endpoint/endpoint-models";
import { PROVIDER_IDS } from "./providers";
import { modelSettingsFromEnv } from "./settings";
import { testModels } from "./test-models";

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function open(script, given = {}, patienceMs = undefined) {
  const server = await startFakeOpenAi(script);
  servers.push(server);
  const settings = { baseUrl: server.baseUrl, apiKey: "sk-secret", agentModel: "m", ...given };
  return { server, settings, models: openEndpointModels(settings, new Budget(), { patienceMs }) };
}

const error = (status, message, headers = {}) => ({ status, body: { error: { message } }, headers });
const yes = () => ({ content: "Yes" });
const PROMPT = "Answer questions about prices. ".repeat(200);
const request = (content = "Hi", system = PROMPT) => ({
  messages: [
    { role: "system", content: system },
    { role: "user", content },
  ],
});
const askMany = (model, count) =>
  Promise.all(Array.from({ length: count }, () => model.complete(request()).catch((thrown) => thrown)));

describe("presets", () => {
  test.each(PROVIDER_IDS)("%s is sent only the fields that it takes", async (provider) => {
    const { models, server } = await open(yes, { provider });
    await models.judge.complete(request());
    const extra = { pioneer: ["store"], openai: ["store", "prompt_cache_key"], azure: ["prompt_cache_key"] }[provider];
    expect(Object.keys(server.requests[0])).toEqual(["model", "messages", ...(extra ?? [])]);
  });

  test("Pioneer is told not to store, even when it refuses the field", async () => {
    const { models, server } = await open(() => error(400, "Unknown field: store"), { provider: "pioneer" });
    await askMany(models.agent, 5);
    expect(new Set(server.requests.map(({ store }) => store))).toEqual(new Set([false]));
  });

  test("OpenAI's key does not go to another provider that was only named", () => {
    const env = { REGRAFT_PROVIDER: "Groq", OPENAI_API_KEY: "openai" };
    const keyOf = (more) => modelSettingsFromEnv({ ...env, ...more }).apiKey;
    const given = [{}, { GROQ_API_KEY: "groq" }, { OPENAI_BASE_URL: "http://127.0.0.1/v1" }];
    expect(given.map(keyOf)).toEqual([undefined, "groq", "openai"]);
    expect(() => modelSettingsFromEnv({ REGRAFT_PROVIDER: "acme" })).toThrow("must be one of pioneer");
  });

  test("Gemini's tool results name their function, and unreadable arguments are not sent back", async () => {
    const { models, server } = await open(yes, { provider: "gemini" });
    const call = { id: "1", type: "function", function: { name: "go", arguments: "" } };
    const messages = [
      { role: "assistant", tool_calls: [call] },
      { role: "tool", content: "ok", tool_call_id: "1" },
    ];
    await models.agent.complete({ messages });
    expect(server.requests[0].messages).toMatchObject([
      { tool_calls: [{ function: { arguments: "{}" } }] },
      { name: "go" },
    ]);
  });
});

describe("the agent is asked as Dograh asks it", () => {
  const LEAST = { reasoning_effort: "minimal", verbosity: "low" };
  const ranOn = (recordedProvider, recordedModel) => ({ recordedProvider, recordedModel, agentModel: undefined });

  test.each([
    [ranOn("openai", "gpt-4.1"), { temperature: 0.1 }],
    [ranOn("openai", "gpt-5.5"), LEAST],
    [ranOn("azure", "gpt-5.5"), { temperature: 0.1 }],
    [ranOn("openrouter", "openai/gpt-5.5"), { temperature: 0.1 }],
    [ranOn("minimax", "MiniMax-M2"), { temperature: 1 }],
    [ranOn("sarvam", "sarvam-m"), { temperature: 0.5 }],
    [ranOn("aws_bedrock", "nova"), {}],
    [ranOn("speaches", "llama3"), {}],
    [{ ...ranOn("dograh", "default"), provider: "dograh" }, {}],
    [ranOn("google", "gemini-2.5-flash"), { temperature: 0.1, reasoning_effort: "none" }],
    [ranOn("google_vertex", "gemini-3.5-flash"), { temperature: 0.1, reasoning_effort: "minimal" }],
    [ranOn("google", "gemini-2.5-pro"), { temperature: 0.1 }],
    [{ ...ranOn("dograh", "default"), agentModel: "gpt-5.5" }, LEAST],
    [{ ...ranOn("openai", "gpt-5.5"), agentModel: "llama3" }, { temperature: 0.1 }],
    [
      { provider: "gemini", agentModel: "gemini-2.5-flash" },
      { temperature: 0.1, reasoning_effort: "none" },
    ],
  ])("%j is sent %j, and its judge none of it", async (settings, expected) => {
    const { models, server } = await open(yes, settings);
    await models.agent.complete(request());
    await models.judge.complete(request());
    expect(server.requests.map(({ model, messages, ...rest }) => rest)).toEqual([expected, {}]);
  });

  test("Gemini gets the prompt as the caller's words until somebody has spoken", async () => {
    const { models, server } = await open(yes, ranOn("google", "gemini-2.5-flash"));
    await models.agent.complete({ messages: [{ role: "system", content: "Greet." }] });
    await models.agent.complete(request("Hi", "Greet."));
    expect(server.requests.map(({ messages }) => messages)).toEqual([
      request("Greet.", "Greet.").messages,
      request("Hi", "Greet.").messages,
    ]);
  });

  test("a Gemini model with no minimal thinking gets the least that it has", async () => {
    const refusal = error(400, "Thinking level MINIMAL is not supported for this model.");
    const script = (body) => (body.reasoning_effort === "minimal" ? refusal : yes());
    const { models, server } = await open(script, ranOn("google", "gemini-3.7-flash"));
    await models.agent.complete(request());
    expect(server.requests.map((body) => body.reasoning_effort)).toEqual(["minimal", "low"]);
  });
});

describe("prompt caches", () => {
  test("requests that start alike share a key", async () => {
    const { models, server } = await open(yes, { provider: "openai" });
    for (const each of [request("A"), request("B", `${PROMPT}Patch.`), request("A", `Other. ${PROMPT}`)]) {
      await models.agent.complete(each);
    }
    const [first, ...others] = server.requests.map((body) => body.prompt_cache_key);
    expect(others.map((key) => key === first)).toEqual([true, false]);
  });

  test.each([
    ["openrouter", "anthropic/claude-sonnet-5", "cache_control"],
    ["openai", "gpt-5.6-sol", "prompt_cache_breakpoint"],
  ])("%s marks the system prompt for %s, until it is refused", async (provider, agentModel, mark) => {
    const script = (body) => (JSON.stringify(body).includes(mark) ? error(400, `Unknown: ${mark}`) : yes());
    const { models, server } = await open(script, { provider, agentModel });
    await models.agent.complete(request());
    const marked = [{ type: "text", text: PROMPT, [mark]: expect.any(Object) }];
    expect(server.requests.map(({ messages }) => messages[0].content)).toEqual([marked, PROMPT]);
  });
});

describe("a rate limit", () => {
  test("slows every request down and loses none", async () => {
    let [window, used] = [0, 0];
    const { models, server } = await open(() => {
      if (Date.now() >= window + 60) [window, used] = [Date.now(), 0];
      return ++used > 3 ? error(429, "Slow down", { "retry-after-ms": `${window + 61 - Date.now()}` }) : yes();
    });
    expect((await askMany(models.agent, 60)).map(({ text }) => text)).toEqual(Array(60).fill("Yes"));
    expect(server.requests.length).toBeLessThan(120);
  });

  test("that never clears stops the run, and is never one failed try", async () => {
    const { models, server } = await open(() => error(429, "Slow down", { "retry-after-ms": "1" }), {}, 300);
    expect(new Set((await askMany(models.agent, 50)).map(({ fault }) => fault))).toEqual(new Set(["outage"]));
    expect(server.requests.length).toBeLessThan(30);
  });

  const held = (reason, limit_source) => ({ error: { code: 402, message: "No", metadata: { reason, limit_source } } });

  test.each([402, 200])("is what OpenRouter's hold on credit in flight is, with HTTP %i", async (status) => {
    const body = held("in_flight_budget_exhausted", "openrouter_in_flight_budget");
    const replies = [{ status, body, headers: { "retry-after": "0" } }];
    const { models } = await open(() => replies.shift() ?? yes(), { provider: "openrouter" });
    expect((await askMany(models.agent, 5)).map(({ text }) => text)).toEqual(Array(5).fill("Yes"));
  });

  test("is not what a request beyond all of that credit is", async () => {
    const { models } = await open(() => ({ status: 402, body: held("weight_exceeds_budget", "openrouter_credits") }));
    await expect(models.agent.complete(request())).rejects.toMatchObject({ obstacle: "no_credit" });
  });

  test("is not what a spend cap is: that stops every role at once", async () => {
    const { models, server } = await open(() => error(400, "Your credit balance is too low"), { judgeModel: "j" });
    await askMany(models.agent, 1);
    await expect(models.judge.complete(request())).rejects.toThrow("out of credit");
    expect(server.requests).toHaveLength(1);
  });
});

describe("testing the models", () => {
  const able = ({ tools }) => (tools ? { tool_calls: [fakeCall(tools[0].function.name)] } : { content: '{"sum": 5}' });
  const only = (model, reply) => (body) => (body.model === model ? reply : able(body));

  test.each([
    [able, ["ok", "ok", "ok"]],
    [() => error(401, "Bad key sk-secret"), ["key_refused", "key_refused", "key_refused"]],
    [only("j", error(404, "No such model")), ["ok", "unknown_model", "ok"]],
    [only("p", error(400, "p is not a valid model ID")), ["ok", "ok", "unknown_model"]],
    [only("m", yes()), ["no_functions", "ok", "ok"]],
    [only("m", { content: '<tool_call>{"name": "x"}' }), ["no_functions", "ok", "ok"]],
    [only("m", error(500, "tools param requires --jinja flag")), ["no_functions", "ok", "ok"]],
    [only("m", error(404, "No endpoints found that support tool use")), ["no_functions", "ok", "ok"]],
    [only("m", error(429, "Slow down")), ["rate_limited", "ok", "ok"]],
    [only("m", error(402, "Top up")), ["no_credit", "ok", "ok"]],
    [only("j", yes()), ["ok", "failed", "ok"]],
  ])("tells each role apart: %#", async (script, statuses) => {
    const tests = await testModels((await open(script, { judgeModel: "j", proposerModel: "p" })).settings);
    expect(tests.map(({ status }) => status)).toEqual(statuses);
    expect(JSON.stringify(tests)).not.toContain("sk-secret");
  });

  test.each([
    [error(401, "Invalid key"), "key_refused", true],
    [error(403, "Forbidden"), "key_refused", true],
    [error(400, "correlation_id is required"), "failed", true],
    [error(403, "quota_exceeded"), "no_credit", false],
    [{ tool_calls: [fakeCall("look_up_opening_hours")] }, "ok", false],
  ])("says plainly whether Dograh's hosted model turns Regraft away: %#", async (reply, status, isTurnedAway) => {
    const { settings, models } = await open(() => reply, { provider: "dograh", agentModel: "default" });
    const [agent] = await testModels(settings);
    expect([agent.status, agent.message.includes("be called from outside")]).toEqual([status, isTurnedAway]);
    expect(models.agent.name).toBe("dograh/default");
  });

  test("finds an endpoint unreachable", async () => {
    const { server, settings } = await open(able);
    await server.close();
    expect((await testModels(settings)).map(({ status }) => status)).toEqual(Array(3).fill("unreachable"));
  });

  test.each([
    [{}, "built_in"],
    [{ provider: "azure", agentModel: "m" }, "incomplete"],
  ])("asks nothing of %j", async (settings, status) => {
    expect((await testModels(settings))[0].status).toBe(status);
  });
});
