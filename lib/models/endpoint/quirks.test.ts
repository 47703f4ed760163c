import { expect, test } from "vitest";
import { problemOf } from "./problem";
import { CURES, cureFor, requestBody } from "./quirks";

test.each([
  ["https://api.pioneer.ai/v1", false],
  ["https://api.fastino.ai/v1", false],
  ["https://api.groq.com/openai/v1", undefined],
])("%s is sent store: %s", (baseUrl, store) => {
  expect(requestBody(baseUrl, "m", "judge", { messages: [] }).store).toBe(store);
});

test("a gpt-5 judge gets no temperature and keeps its reasoning", () => {
  const body = requestBody("https://example.com", "gpt-5.5", "judge", { messages: [], temperature: 0 });
  expect(body).toEqual({ model: "gpt-5.5", messages: [] });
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
