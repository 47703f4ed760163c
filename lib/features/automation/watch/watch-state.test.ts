import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { budgetFor, callsUntilWorse } from "./rise";
import { countsOf, watchState } from "./watch-state";

const everyNth = (nth, length) => Array.from({ length }, (_, index) => index % nth === nth - 1);
const observed = (wrongs, standard = "a") => wrongs.map((wrong) => ({ wrong, standard }));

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
  const before = Array.from({ length: calls }, (_, index) => index < wrong);
  expect(watchState(observed(before), observed(wrongs), recurred)).toEqual({ state, checkedAlike: true });
});

test("a judge that decides no right call, before or after, makes no version worse and hides no rise after", () => {
  const [usual, risen] = [everyNth(20, 400), everyNth(4, 400)];
  const unjudged = (wrongs) => observed(wrongs.map((wrong) => wrong || null));
  const waiting = usual.map((wrong) => (wrong ? { wrong, standard: "a" } : { wrong: null, standard: null }));
  expect(watchState(observed(usual), unjudged(usual), 0).state).toBe("too_early");
  expect(watchState(observed(usual), waiting, 0).state).toBe("too_early");
  expect(watchState(unjudged(usual), observed(risen), 0).state).not.toBe("worse");
  expect(watchState(observed(usual), unjudged(risen), 0)).toEqual({ state: "worse", checkedAlike: true });
});

test("a rise is the version's own only among calls that were checked alike", () => {
  const [usual, risen] = [everyNth(20, 200), everyNth(4, 200)];
  const after = [...observed(usual.slice(0, 20)), ...observed(risen, "b")];
  expect(watchState(observed(usual), after, 0)).toEqual({ state: "worse", checkedAlike: false });
  expect(watchState([...observed(usual, "b"), ...observed(usual)], after, 0).checkedAlike).toBe(true);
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

test("a goal's fall makes a version worse, on more evidence the more goals share the chance of a false alarm", () => {
  const usual = observed(everyNth(20, 200));
  const steady = { before: observed(everyNth(5, 200)), after: observed(everyNth(5, 200)) };
  const callsNeeded = (others) =>
    Array.from({ length: 100 }, (_, calls) => calls).find((calls) => {
      const fallen = { ...steady, after: observed(everyNth(2, calls)) };
      return watchState(usual, usual, 0, [fallen, ...Array(others).fill(steady)]).state === "worse";
    });
  expect(watchState(usual, usual, 0, [steady]).state).toBe("holding");
  expect(callsNeeded(9)).toBeGreaterThan(callsNeeded(0));
  for (const goals of [0, 1, 50]) expect(budgetFor(goals).wrong + goals * budgetFor(goals).goal).toBeCloseTo(0.02, 10);
});
