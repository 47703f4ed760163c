import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { chanceOfRateAbove, chanceOfWorseBy, evidenceOfWorse, passRateFloor } from "./statistics";

const tally = (passes, misses) => ({ passes, misses });
const tallies = fc.record({ passes: fc.nat(200), misses: fc.nat(200) });

describe("the gate's statistics", () => {
  it("agree with the closed forms", () => {
    expect(chanceOfRateAbove(tally(28, 0), 0.1)).toBeCloseTo(0.9 ** 29, 4);
    expect(passRateFloor(tally(28, 0))).toBeCloseTo(0.05 ** (1 / 29), 2);
    // Four misses against four passes: 2 × (1/5 × 1/5) / (1/630) × 251/252.
    expect(evidenceOfWorse(tally(0, 4), tally(4, 0))).toBeCloseTo(50.2, 1);
    expect(evidenceOfWorse(tally(0, 0), tally(0, 0))).toBeCloseTo(1, 6);
  });

  it("are symmetric, and move the right way with each try", () => {
    fc.assert(
      fc.property(tallies, tallies, (a, b) => {
        expect(chanceOfWorseBy(a, b, 0) + chanceOfWorseBy(b, a, 0)).toBeCloseTo(1, 6);
        expect(chanceOfWorseBy(a, b, 0.1)).toBeLessThanOrEqual(chanceOfWorseBy(a, b, 0) + 1e-9);
        expect(passRateFloor(tally(a.passes + 1, a.misses))).toBeGreaterThanOrEqual(passRateFloor(a));
        expect(passRateFloor(tally(a.passes, a.misses + 1))).toBeLessThanOrEqual(passRateFloor(a));
      }),
      { seed: 6, numRuns: 100 },
    );
  });

  it("rarely find evidence of 20 between equal versions, however often they look", () => {
    const random = seededRandom(7);
    const misled = Array.from({ length: 200 }, random).filter((rate) => {
      const pair = [tally(0, 0), tally(0, 0)];
      return Array.from({ length: 25 }).some(() => {
        for (const each of pair) each[random() < rate ? "misses" : "passes"]++;
        return evidenceOfWorse(pair[0], pair[1]) >= 20;
      });
    });
    expect(misled.length).toBeLessThanOrEqual(200 / 20);
  });
});
