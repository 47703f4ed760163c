import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "@/test/seeded-random";
import { callsUntilWorse } from "./rise";
import { countsOf, watchState } from "./watch-state";

const everyNth = (nth, length) => Array.from({ length }, (_, index) => index % nth === nth - 1);

test.each([
  ["no calls", [100, 5], [], 0, "too_early"],
  ["a few right calls", [100, 5], everyNth(99, 29), 0, "too_early"],
  ["the old rate", [100, 5], everyNth(20, 100), 0, "holding"],
  ["a rate that may be higher", [100, 5], everyNth(7, 35), 0, "too_early"],
  ["the fixed failure, once", [100, 5], everyNth(50, 100), 1, "failure_back"],
  ["five times the rate", [100, 5], everyNth(4, 60), 1, "worse"],
  ["one wrong call after a spotless few", [3, 0], [true], 0, "too_early"],
  ["nothing to compare with", [0, 0], everyNth(1, 1_000), 0, "too_early"],
  ["only wrong calls after a tiny baseline", [5, 1], everyNth(1, 50), 0, "worse"],
])("%s", (_, [calls, wrong], wrongs, recurred, state) => {
  expect(watchState({ calls, wrong }, wrongs, recurred)).toBe(state);
});

test("it is worse only where the rate rose, and later calls do not take that back", () => {
  const calls = fc.array(fc.boolean(), { maxLength: 60, size: "max" });
  const baseline = fc.record({ right: fc.nat(300), wrong: fc.nat(30) });
  let caught = 0;
  const holds = fc.property(baseline, calls, calls, ({ right, wrong }, wrongs, later) => {
    const before = { calls: right + wrong, wrong };
    const at = callsUntilWorse(before, wrongs);
    if (at === null) return;
    caught += 1;
    expect(countsOf(wrongs.slice(0, at)).wrong / at).toBeGreaterThan(wrong / before.calls);
    expect(callsUntilWorse(before, [...wrongs, ...later])).toBe(at);
  });
  fc.assert(holds, { seed: 1 });
  expect(caught).toBeGreaterThan(10);
});

test.each([5, 50, 500])("with %i calls before it, an unchanged version is seldom called worse", (baseline) => {
  const random = seededRandom(baseline);
  const traffic = (length) => Array.from({ length }, () => random() < 0.1);
  const alarms = Array.from({ length: 300 }, () => callsUntilWorse(countsOf(traffic(baseline)), traffic(1_000)));
  expect(alarms.filter(Boolean).length).toBeLessThan(6);
});
