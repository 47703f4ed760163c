import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { isSampled } from "@/lib/engine/check/create-judge";
import { startFakeOpenAi } from "@/test/fakes/openai";
import { Budget } from "./budget";
import { costOfEstimate } from "./cost";
import { openModels } from "./open-models";
import { priceOf } from "./price-of";
import { readPrices } from "./prices";
import { PROVIDERS } from "./providers";
import { addSpend, describeSpend, NO_SPEND } from "./spend";

const servers = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

const USAGE = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 600 } };
const REQUEST = { messages: [{ role: "user", content: "word ".repeat(800) }] };

async function open(reply, settings = {}, budget = undefined) {
  const server = await startFakeOpenAi(typeof reply === "function" ? reply : () => reply);
  servers.push(server);
  const models = openModels(
    { provider: "openai", baseUrl: server.baseUrl, agentModel: "gpt-4.1", ...settings },
    { budget },
  );
  const ask = (count = 1) =>
    Promise.all(Array.from({ length: count }, () => models.agent.complete(REQUEST).catch((error) => error)));
  return { server, models, ask };
}

describe("the spend", () => {
  test.each([
    ["a list price", {}, USAGE, 0.0019],
    ["a dated model", { agentModel: "gpt-4.1-2025-04-14" }, USAGE, 0.0019],
    ["the user's own price", { prices: readPrices("GPT-4.1 = $1/0.1/10", "x") }, USAGE, 0.00146],
    ["reasoning counted only in the total", {}, { ...USAGE, total_tokens: 1600 }, 0.0059],
    ["OpenRouter's own figure", { provider: "openrouter", agentModel: "x/y" }, { ...USAGE, cost: 0.03 }, 0.03],
    [
      "OpenRouter's fee and the maker's bill",
      { provider: "openrouter" },
      { ...USAGE, cost: 0.01, is_byok: true, cost_details: { upstream_inference_cost: 0.2 } },
      0.21,
    ],
    [
      "a write to the cache",
      { agentModel: "anthropic/claude-haiku-4.5" },
      { ...USAGE, prompt_tokens_details: { cache_write_tokens: 1000 } },
      0.00175,
    ],
  ])("follows %s", async (_name, settings, usage, cost) => {
    const { ask, models } = await open({ content: "Yes", usage }, settings);
    await ask();
    expect(models.spend).toMatchObject({ requests: 1, inputTokens: 1000, unpricedRequests: 0, estimatedRequests: 0 });
    expect(models.spend.cost).toBeCloseTo(cost, 8);
  });

  test("is nothing on a local server", async () => {
    const { ask, models } = await open({ content: "Yes", usage: USAGE }, { provider: "vllm" });
    await ask();
    expect(describeSpend(models.spend)).toMatch(/tokens.*, free$/);
  });

  test.each([undefined, { prompt_tokens: 0, completion_tokens: 0 }])("is estimated when usage is %j", async (usage) => {
    const { ask, models } = await open({ content: "Yes", usage });
    await ask();
    expect(describeSpend(models.spend)).toBe("1 model request, about 1.01K tokens, about $0.002");
  });

  test("is unknown, not free, for a model with no price, even on this machine", async () => {
    const { ask, models } = await open({ content: "Yes", usage: USAGE }, { agentModel: "gpt-4.1-tuned" });
    await ask();
    expect(describeSpend(models.spend)).toBe("1 model request, 1.1K tokens (55% cached), cost unknown");
    expect(priceOf({ provider: "ollama", agentModel: "big:120b-cloud" }, "agent")).toBeNull();
  });

  test("holds a cut-off reply and a time-out, but no tokens for a refusal", async () => {
    const replies = [{ content: "It", finish_reason: "length", usage: USAGE }, { status: 400 }, new Promise(() => {})];
    const { ask, models } = await open(() => replies.shift(), { timeoutSeconds: 1, concurrency: 1 });
    await ask(3);
    expect(models.spend).toMatchObject({ requests: 3, estimatedRequests: 1, outputTokens: 100 });
    expect(Math.round(models.spend.inputTokens / 1000)).toBe(2);
  });

  test("of an estimate assumes no caching, and the built-in model is free", () => {
    const estimate = { requests: 100, inputTokens: 1e6, outputTokens: 1e4 };
    expect(costOfEstimate(estimate, priceOf({ agentModel: "gpt-4.1" }, "agent")).cost).toBeCloseTo(2.08);
    expect(describeSpend(costOfEstimate(estimate, priceOf({}, "agent")))).toMatch(/free$/);
  });
});

describe("list prices", () => {
  test.each([
    { provider: "openai", agentModel: "gpt-6-luna" },
    { provider: "azure", agentModel: "gpt-6.1-sol" },
    { provider: "pioneer", agentModel: "gpt-5.6-terra" },
    { provider: "anthropic", agentModel: "claude-sonnet-5" },
    { provider: "gemini", agentModel: "models/gemini-2.5-flash" },
    { provider: "groq", agentModel: "llama-3.3-70b-versatile" },
    { baseUrl: "https://api.deepseek.com/v1", agentModel: "deepseek-chat" },
  ])("cover %j, and nothing is fetched for them", (settings) => {
    const fetched = vi.spyOn(globalThis, "fetch");
    const { input, output } = priceOf(settings, "agent");
    expect(Math.min(input, output)).toBeGreaterThan(0);
    expect(fetched).not.toHaveBeenCalled();
    fetched.mockRestore();
  });

  test.each(["openai", "openrouter", "groq"])("cover the model that is suggested for %s", (provider) => {
    const [, agentModel] = /(?:such as|as in) (\S+)\./.exec(PROVIDERS[provider].hint);
    expect(priceOf({ provider, agentModel }, "agent")).not.toBeNull();
  });

  test("hold a current model to the cap on money", async () => {
    const budget = new Budget({ caps: { cost: 0.02 } });
    const { ask } = await open({ content: "Yes", usage: USAGE }, { agentModel: "gpt-6.1-sol" }, budget);
    expect((await ask(40)).at(-1).message).toContain("$0.02");
  });
});

describe("caps", () => {
  test.each([
    [{ tokens: 20_000 }, "20000 tokens", 17],
    [{ cost: 0.05 }, "$0.05", 24],
  ])("%j holds with many requests at once, and is nearly used up", async (caps, limit, sent) => {
    const { ask, server } = await open({ content: "Yes", usage: USAGE }, { concurrency: 32 }, new Budget({ caps }));
    expect((await ask(100)).at(-1).message).toBe(`The limit of ${limit} was reached.`);
    expect(server.requests).toHaveLength(sent);
  });

  test("start from what was spent, report each request, and hold over jobs that share a wider budget", async () => {
    let reported = NO_SPEND;
    const day = new Budget({
      caps: { requests: 20 },
      spent: { ...NO_SPEND, requests: 8 },
      scope: "for today",
      onSpend: (spend) => {
        reported = addSpend(reported, spend);
      },
    });
    const jobs = await Promise.all([1, 2].map(() => open({ usage: USAGE }, {}, new Budget({ within: day }))));
    const [first] = await Promise.all(jobs.map(({ ask }) => ask(30)));
    expect(first.at(-1).message).toBe("The limit of 20 model requests for today was reached.");
    expect(reported).toMatchObject({ requests: 12, inputTokens: 12_000, cachedTokens: 7_200 });
    expect(jobs[0].models.requests + jobs[1].models.requests).toBe(12);
  });

  test("on money do not stop a free model", async () => {
    const spent = new Budget({ caps: { cost: 1 }, spent: { ...NO_SPEND, cost: 2 } });
    expect(await (await open({ content: "Yes" }, { provider: "vllm" }, spent)).ask()).toMatchObject([{ text: "Yes" }]);
  });

  test("are never passed by requests that take no more than they held", async () => {
    const requests = fc.array(fc.tuple(fc.integer({ min: 1, max: 50 }), fc.nat(50), fc.nat(5)), { maxLength: 40 });
    const property = fc.asyncProperty(requests, fc.nat(500), async (sizes, tokens) => {
      const budget = new Budget({ caps: { tokens } });
      const run = async ([used, spare, ticks]) => {
        const settle = await budget.reserve({ ...NO_SPEND, requests: 1, inputTokens: used + spare });
        for (let tick = 0; tick < ticks; tick++) await null;
        settle({ ...NO_SPEND, requests: 1, inputTokens: used });
      };
      await Promise.allSettled(sizes.map(run));
      expect(budget.spent.inputTokens).toBeLessThanOrEqual(tokens);
    });
    await fc.assert(property, { seed: 1 });
  });
});

test.each(["gpt-4.1", "m=2", "m=-1/2", "=1/2", "m=1,5/2"])("the price %j is refused", (text) => {
  expect(() => readPrices(text, "Prices")).toThrow(/Prices.+is not a price/);
});

test("a sample has about its rate, and a higher rate keeps its calls", () => {
  const ids = Array.from({ length: 2000 }, (_, index) => String(index));
  const tenth = ids.filter((id) => isSampled(id, 0.1));
  expect(Math.abs(tenth.length - 200)).toBeLessThan(40);
  expect(tenth.every((id) => isSampled(id, 0.3))).toBe(true);
  expect([0, 1].map((rate) => ids.filter((id) => isSampled(id, rate)).length)).toEqual([0, 2000]);
});
