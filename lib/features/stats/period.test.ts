import fc from "fast-check";
import { expect, it } from "vitest";
import { periodOf, split } from "./period";

const NOW = new Date("2026-03-09T03:00:00Z");

it.each([
  [{ days: 1, zone: "America/New_York" }, "2026-03-08T05:00Z", "2026-03-09T04:00Z"],
  [{ from: "2026-03-02", to: "2026-03-01", zone: "Asia/Kolkata" }, "2026-02-28T18:30Z", "2026-03-02T18:30Z"],
  [{ from: "2026-02-30", to: "soon", zone: "Mars" }, "2026-02-08T00:00Z", "2026-03-10T00:00Z"],
  [{ from: "0001-01-01" }, "2021-03-06T00:00Z", "2026-03-10T00:00Z"],
])("reads %j", (asked, start, end) => {
  expect(periodOf(asked, NOW)).toMatchObject({ start: new Date(start), end: new Date(end) });
});

it("cuts any period into parts with no gap or overlap, which their own dates name again", () => {
  // Clocks change at midnight in Santiago and Havana, and by half an hour on Lord Howe Island.
  const zones = fc.constantFrom("America/Santiago", "America/Havana", "Australia/Lord_Howe", "Europe/Berlin");
  const now = fc.date({ min: new Date("2024-01-01"), max: new Date("2027-01-01"), noInvalidDate: true });
  const days = fc.oneof(fc.integer({ min: 1, max: 31 }), fc.integer({ min: 32, max: 700 }));
  const property = fc.property(zones, now, days, (zone, now, days) => {
    const period = periodOf({ zone, days }, now);
    const { parts } = split(period, "day");
    expect([...parts.map(({ start }) => start), period.end]).toEqual([period.start, ...parts.map(({ end }) => end)]);
    for (const part of parts) expect(part).toMatchObject(periodOf(part));
  });
  fc.assert(property, { seed: 8, numRuns: 80 });
});
