import { expect, test } from "vitest";
import { CURES, cureFor } from "./cures";
import { endpointOf } from "./endpoint";
import { problemOf } from "./problem";
import { requestBody } from "./quirks";

test.each([
  ["https://api.pioneer.ai/v1", undefined, false],
  ["https://api.fastino.ai/v1", "groq", false],
  ["https://api.groq.com/openai/v1", undefined, undefined],
])("%s, named as %s, is sent store: %s", (baseUrl, provider, store) => {
  expect(requestBody(endpointOf({ baseUrl, provider }).provider, "m", { messages: [] }).store).toBe(store);
});

test.each([
  [{ provider: "groq" }, "https://api.groq.com/openai/v1"],
  [{ baseUrl: "http://gpu-box:11434" }, "http://gpu-box:11434/v1"],
  [{ baseUrl: "https://shop.openai.azure.com/" }, "https://shop.openai.azure.com/openai/v1"],
  [{ baseUrl: "https://proxy.example/" }, "https://proxy.example/"],
])("%j has the address %s", (settings, baseUrl) => {
  expect(endpointOf(settings).baseUrl).toBe(baseUrl);
});

test("past calls are signed for a model that asks for signatures", () => {
  const call = { id: "1", type: "function", function: { name: "go", arguments: "{}" } } as const;
  const body = { model: "m", messages: [{ role: "assistant" as const, tool_calls: [call] }] };
  const cure = cureFor(problemOf({ status: 400, error: "Function call is missing a thought_signature" }), body);
  expect(cure && CURES[cure](body).messages).toMatchObject([{ tool_calls: [{ ...call, extra_content: {} }] }]);
});

test.each([
  [{ "retry-after": "2" }, 2000],
  [{ "retry-after": "2", "retry-after-ms": "150" }, 150],
  [{ "retry-after": "3600" }, 20_000],
  [{ "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" }, 0],
  [{}, undefined],
])("headers %j ask for a wait of %s ms", (headers, waitMs) => {
  expect(problemOf({ status: 429, error: {}, headers: new Headers(headers) }).waitMs).toBe(waitMs);
});
