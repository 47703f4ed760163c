import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { askForJson } from "./ask-for-json";
import type { ChatModel, ChatRequest } from "./chat-model";

const schema = z.object({ verdict: z.string() });

function ask(text: string, seen: ChatRequest[] = []) {
  const model: ChatModel = {
    name: "m",
    concurrency: 1,
    async complete(request) {
      seen.push(request);
      return { text, calls: [] };
    },
  };
  return askForJson(model, [{ role: "system", content: "Judge." }], schema);
}

test("the prompt carries the schema", async () => {
  const seen: ChatRequest[] = [];
  await ask('{"verdict":"pass"}', seen);
  expect(seen[0]?.messages).toEqual([{ role: "system", content: expect.stringMatching(/^Judge\..*JSON.*"verdict"/s) }]);
});

test("any answer is read through prose and fences", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string(), async (verdict) => {
      expect(await ask(`Sure [see "below"]:\n\`\`\`json\n${JSON.stringify({ verdict })}\n\`\`\` [1]`)).toEqual({
        verdict,
      });
    }),
    { seed: 1 },
  );
});

test("JSON quoted before the answer is not the answer", async () => {
  expect(await ask('The caller said {"verdict":"pass"}. Mine: {"verdict":"fail"}')).toEqual({ verdict: "fail" });
});

test.each([
  ["", "no JSON"],
  ['{"verdict": "pa', "no JSON"],
  ['{"verdict": 3}', "verdict"],
])("%j is an unreadable reply", async (text, cause) => {
  await expect(ask(text)).rejects.toMatchObject({ fault: "request", message: expect.stringContaining(cause) });
});
