import { afterEach, describe, expect, test } from "vitest";
import { type FakeOpenAi, type FakeReply, type FakeScript, startFakeOpenAi } from "@/test/fakes/openai";
import type { ChatFunction, ChatRequest } from "./chat-model";
import { BudgetError } from "./errors";
import { openModels } from "./open-models";
import { type ModelSettings, modelSettingsFromEnv } from "./settings";

const KEY = "sk-test-1234567890";
const servers: FakeOpenAi[] = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

async function open(script: FakeScript, settings: ModelSettings = {}, maxRequests?: number) {
  const server = await startFakeOpenAi(script);
  servers.push(server);
  const models = openModels({ baseUrl: server.baseUrl, apiKey: KEY, agentModel: "m", ...settings }, { maxRequests });
  const ask = (text = "Hi", signal?: AbortSignal) => models.agent.complete(request(text), signal);
  const askMany = (texts: string[]) =>
    Promise.all(
      texts.map((text) =>
        ask(text).then(
          () => "ok",
          (error) => error.fault ?? error.name,
        ),
      ),
    );
  return { server, models, ask, askMany };
}

const request = (content: string): ChatRequest => ({ messages: [{ role: "user", content }] });
const times = (count: number, text = "Hi") => Array<string>(count).fill(text);
const error = (status: number, fields: object = {}, headers = {}): FakeReply => ({
  status,
  body: { error: fields },
  headers,
});
const busy = error(500, { message: "busy" }, { "retry-after-ms": "1" });
const never = () => new Promise<FakeReply>(() => {});
const tool: ChatFunction = {
  type: "function",
  function: { name: "go", description: "Go.", parameters: { type: "object", properties: {}, required: [] } },
};

describe("settings", () => {
  test("a key alone sends nothing anywhere: the built-in model plays the agent", () => {
    const models = openModels({
      ...modelSettingsFromEnv({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: " " }),
      recordedModel: "gpt-4.1",
    });
    expect([models.agent.name, models.judge, models.proposer]).toEqual(["SmolLM3-3B", null, null]);
  });

  test("the built-in judge takes the place of the endpoint's, and of no other role", async () => {
    const { models } = await open(() => ({}), { builtInJudge: true, judgeModel: "judge" });
    expect([models.agent.name, models.judge?.name, models.proposer?.name]).toEqual(["m", "SmolLM3-3B", "m"]);
  });

  test("roles fall back to the agent's model, and that to the recorded one", async () => {
    const { models } = await open(() => ({}), {
      agentModel: undefined,
      recordedModel: "recorded",
      judgeModel: "judge",
    });
    expect([models.agent.name, models.judge?.name, models.proposer?.name]).toEqual(["recorded", "judge", "recorded"]);
  });

  test("an endpoint with no model named fails on first use, unsent", async () => {
    const { ask, server } = await open(() => ({}), { agentModel: undefined });
    await expect(ask()).rejects.toMatchObject({
      fault: "settings",
      message: expect.stringContaining("REGRAFT_AGENT_MODEL"),
    });
    expect(server.requests).toEqual([]);
  });

  test.each([
    ["OPENAI_BASE_URL", "localhost:8080"],
    ["REGRAFT_MODEL_CONCURRENCY", "0"],
    ["REGRAFT_MODEL_TIMEOUT", "soon"],
    ["OPENAI_API_KEY", "sk-a\nb"],
  ])("a bad %s is refused by name", (name, value) => {
    expect(() => modelSettingsFromEnv({ [name]: value })).toThrow(name);
  });
});

describe("requests", () => {
  test("hold only what Dograh sends, and a key only when there is one", async () => {
    const keyed = await open(() => ({ content: "Hello" }));
    await keyed.models.agent.complete({ ...request("Hi"), tools: [tool] });
    expect(keyed.server.requests).toEqual([{ model: "m", ...request("Hi"), tools: [tool], temperature: 0.1 }]);
    expect(keyed.server.headers[0]?.authorization).toBe(`Bearer ${KEY}`);

    const keyless = await open(() => ({ content: "Hello" }), { apiKey: undefined });
    await keyless.ask();
    expect(keyless.server.headers[0]).not.toHaveProperty("authorization");
  });

  test("a gpt-5 agent runs as in Dograh, and steps down from a refused effort once for all", async () => {
    const { ask, server } = await open(
      (body) => (body.reasoning_effort === "minimal" ? error(400, { param: "reasoning_effort" }) : { content: "Yes" }),
      { agentModel: "gpt-5.6" },
    );
    await ask();
    await ask();
    expect(server.requests.map((body) => body.reasoning_effort)).toEqual(["minimal", "none", "none"]);
    expect(server.requests[0]).toEqual({
      model: "gpt-5.6",
      messages: request("Hi").messages,
      reasoning_effort: "minimal",
      verbosity: "low",
    });
  });

  test("a refused temperature is dropped for requests in flight and later ones", async () => {
    const refusal = error(400, { message: "`temperature` is deprecated for this model" });
    const { askMany, models } = await open((body) => ("temperature" in body ? refusal : { content: "Yes" }));
    expect(await askMany(times(4))).toEqual(times(4, "ok"));
    const before = models.requests;
    await askMany(times(4));
    expect(models.requests).toBe(before + 4);
  });

  test("the three roles share one limit on requests in flight", async () => {
    let flying = 0;
    let most = 0;
    const { models } = await open(
      async () => {
        most = Math.max(most, ++flying);
        await new Promise((resolve) => setTimeout(resolve, 50));
        flying--;
        return { content: "Yes" };
      },
      { concurrency: 2, judgeModel: "judge" },
    );
    const roles = [models.agent, models.judge, models.proposer];
    await Promise.all([...roles, ...roles].map((model) => model?.complete(request("Hi"))));
    expect(most).toBe(2);
  });

  test("the budget holds under concurrency and counts retries", async () => {
    let seen = 0;
    const { askMany, server, models } = await open(() => (seen++ % 3 ? { content: "Yes" } : busy), {}, 10);
    expect(await askMany(times(30))).toContain(new BudgetError(10).name);
    expect([server.requests.length, models.requests]).toEqual([10, 10]);
  });

  test("an abort rejects with its reason", async () => {
    const cancel = new AbortController();
    const { ask } = await open(() => {
      cancel.abort(new Error("stopped"));
      return never();
    });
    await expect(ask("Hi", cancel.signal)).rejects.toThrow("stopped");
  });
});

describe("replies", () => {
  test.each([
    [null, ""],
    ["<think>It may be $40.</think>\nIt is $47.", "It is $47."],
    ["It may be $40.</think>It is $47.", "It is $47."],
  ])("content %j is the text %j", async (content, text) => {
    expect(await (await open(() => ({ content }))).ask()).toEqual({ text, calls: [] });
  });

  test("calls get ids and string arguments, and arguments that are not JSON stay as they are", async () => {
    const tool_calls = [{ a: 1 }, "", undefined, "{oops"].map((args) => ({
      id: "",
      function: { name: "go", arguments: args },
    }));
    const { calls } = await (await open(() => ({ tool_calls, finish_reason: "stop" }))).ask();
    expect(calls.map((call) => call.function.arguments)).toEqual(['{"a":1}', "{}", "{}", "{oops"]);
    expect(new Set(calls.map((call) => call.id)).size).toBe(4);
  });
});

describe("failures", () => {
  test.each<[string, FakeReply, string, string]>([
    ["a cut-off reply", { content: "It is $", finish_reason: "length" }, "request", "cut off"],
    ["unfinished reasoning", { content: "<think>Hmm" }, "request", "reasoning"],
    ["a refused prompt", { status: 400, body: { detail: "too long" } }, "request", "too long"],
    ["a flagged prompt", error(403, { message: "Input was flagged" }), "request", "flagged"],
    ["a refused key", error(401, { message: `Bad key ${KEY}` }), "settings", "OPENAI_API_KEY"],
    ["an unknown model", { status: 404, body: [{ error: { message: "no such model" } }] }, "settings", "no such model"],
    ["no quota", error(429, { code: "insufficient_quota" }), "outage", "out of credit"],
    ["a daily quota", error(429, { details: [{ quotaId: "RequestsPerDay" }] }), "outage", "out of credit"],
    ["a spend cap", error(429, {}, { "x-ratelimit-reason": "daily_spend_cap_exceeded" }), "outage", "out of credit"],
    ["an error on a 200", error(200, { code: 402, message: "top up" }), "outage", "top up"],
  ])("%s is not retried, and names the address but not the key", async (_name, reply, fault, cause) => {
    const { ask, server } = await open(() => reply);
    const failure = await ask().catch((thrown) => thrown);
    expect(failure).toMatchObject({ name: "ModelError", fault, message: expect.stringContaining(cause) });
    expect(failure.message).toContain(server.baseUrl);
    expect(failure.message).not.toContain(KEY);
    expect(server.requests).toHaveLength(1);
  });

  test.each<[string, FakeReply]>([
    ["a rate limit", error(429, { message: "quota per minute" }, { "retry-after": "0" })],
    ["a page that is not JSON", { status: 200, body: "<html>" }],
    ["a call that the provider could not parse", error(400, { code: "tool_use_failed" })],
  ])("%s is retried", async (_name, first) => {
    const replies = [first, { content: "Yes" }];
    expect((await (await open(() => replies.shift() ?? busy)).ask()).text).toBe("Yes");
  });

  test("an unreachable endpoint is an outage, and the queue is not sent", async () => {
    const { askMany, ask, server, models } = await open(() => ({}));
    await server.close();
    expect(await askMany(times(300))).toEqual(times(300, "outage"));
    expect(models.requests).toBeLessThanOrEqual(40);
    await expect(ask()).rejects.toThrow("ECONNREFUSED");
  });

  test("an endpoint that stops answering is an outage", async () => {
    const { askMany } = await open(never, { timeoutSeconds: 1 });
    expect((await askMany(times(100))).at(-1)).toBe("outage");
  });

  test("an endpoint that starts to fail every request is an outage", async () => {
    let seen = 0;
    const { askMany, models } = await open(() => (seen++ < 20 ? { content: "Yes" } : busy));
    expect((await askMany(times(300))).at(-1)).toBe("outage");
    expect(models.requests).toBeLessThan(80);
  });

  test("one that fails a fifth of requests is not", async () => {
    let seen = 0;
    const { askMany } = await open(() => (seen++ % 5 ? { content: "Yes" } : busy));
    expect(await askMany(times(200))).not.toContain("outage");
  });

  test("nor is one that fails every request for one prompt, even from the start", async () => {
    const { askMany } = await open((body) => (JSON.stringify(body).includes("bad") ? busy : { content: "Yes" }));
    expect(await askMany([...times(30, "bad"), "good"])).toEqual([...times(30, "request"), "ok"]);
  });
});
