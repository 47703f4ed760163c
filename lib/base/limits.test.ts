import { expect, it } from "vitest";
import { factsIn, textFile } from "@/test/fixtures/documents";
import { FUZZ_TARGETS, fuzz } from "@/test/fixtures/fuzz";
import { checkUnderCap, LIMIT_CASES } from "@/test/fixtures/limit-cases";

it.each(Object.keys(LIMIT_CASES))("refuses a file past the limit on %s, in a small heap", async (name) => {
  const { status, stderr } = await checkUnderCap(name, 1.05, { heapMb: 384, seconds: 50 });
  expect(stderr).toMatch(/^regraft: .*(limit|at most)/m);
  expect(status).toBe(2);
});

it.each(Object.keys(FUZZ_TARGETS))("takes or clearly refuses any changed input: %s", async (target) => {
  let taken = 0;
  for await (const result of fuzz(target, 11, 150)) {
    expect(result.fault, result.input).toBeUndefined();
    if (result.taken) taken += 1;
  }
  expect(taken).toBeGreaterThan(15);
});

it.each([">", "- ", "1. > "])("reads Markdown with thousands of %j in a row as plain lines", async (marker) => {
  expect(await factsIn(textFile("a.md", `${marker.repeat(3_000)}\n\nTube: $5`))).toContain("Tube |  | 5");
});
