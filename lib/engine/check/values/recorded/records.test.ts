import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { isRight } from "@/lib/engine/check/verdict";
import { describeTrade } from "@/test/harness/describe-trade";
import { callOf, knowledgeOf, summaryOf, toolCall, verdictOf } from "@/test/harness/judging";

const POLICY = `# Changing a sailing
- Deck tickets: $20 change fee
- Cabin tickets: $45 change fee`;
const booking = toolCall("get_booking", {
  booking_date: "2027-01-12T09:15:00-08:00",
  legs: [
    { sailing: "FR210", date: "2027-06-10", seat: "12A", price: 94 },
    { sailing: "FR344", date: "2027-06-14", seat: "3C", price: 80 },
  ],
});
const sailings = toolCall("search_sailings", {
  options: [
    { sailing: "FR410", departure: "08:15", seats: { deck: 9, cabin: 2 }, fares: { deck: 110, cabin: 260 } },
    { sailing: "FR520", departure: "17:20", seats: { deck: 4, cabin: 1 }, fares: { deck: 125, cabin: 290 } },
  ],
});
const changed = toolCall("change_booking", { change_fee: 20, fare_difference: 16, total_collected: 36, bag_fee: 12 });

describeTrade("the records of a ferry line", POLICY, [
  ["pass", "When do I sail?", booking, "You sail on June 10th."],
  ["pass", "What did I pay?", booking, "FR210 was $94 and FR344 was $80, so $174 in total."],
  ["94", "What did I pay?", booking, "Sailing FR210 was $80."],
  ["pass", "Any others?", sailings, "FR410 leaves at 8:15 AM, and a cabin is two hundred sixty dollars."],
  ["260", "Any others?", sailings, "FR410 leaves at 8:15 AM, and a cabin is $290."],
  ["110", "Any others?", sailings, "**FR410**\n- Departs: 8:15 AM\n- Deck: $9"],
  ["unlisted", "Any others?", sailings, "Sailing FR520 is $150."],
  ["pass", "Any others?", sailings, "Deck fares run from $110 to $125."],
  ["pass", "Any others?", booking, sailings, "FR410 on deck is $110, which is $16 more than the $94 that you paid."],
  ["pass", "Change it.", changed, "That's a $20 change fee plus a $16 fare difference, so $36 in total."],
  ["16", "Change it.", changed, "The fare difference is $12."],
  ["20", "Change it.", changed, "I applied a $45 change fee."],
  ["inconclusive", "Change it.", changed, "In a cabin it would have been a $45 change fee."],
  ["pass", "Can I change it?", booking, "There is a $45 change fee."],
  ["unlisted", "Can I change it?", booking, "There is a $35 change fee."],
  ["$150", "I can spend up to $150.", sailings, "That is within your $200 budget."],
]);

describe("a time in UTC", () => {
  const visit = toolCall("get_visit", { starts_at: "2027-03-10T23:00:00Z" });
  const judged = async (reply, startedAt) =>
    summaryOf(
      await createJudge(await knowledgeOf(), null).judgeLastTurn({ ...callOf(["When?", visit, reply]), startedAt }),
    );

  it.each([
    ["pass", "It's at 3 PM Pacific.", undefined],
    ["3:00 PM", "It's at 11 PM Pacific.", undefined],
    ["pass", "It's at 3 PM.", "2027-03-09T10:00:00-08:00"],
    ["3:00 PM", "It's at 11 PM.", "2027-03-09T10:00:00-08:00"],
    ["inconclusive", "It's at 3 PM.", undefined],
  ])("is %s for %s in a call of %s", async (expected, reply, startedAt) => {
    expect(await judged(reply, startedAt)).toBe(expected);
  });
});

it("passes the price of the record that is named, and never another record's", async () => {
  const prices = fc.uniqueArray(fc.integer({ min: 20, max: 900 }), { minLength: 2, maxLength: 8 });
  const property = fc.asyncProperty(prices, fc.nat(), fc.nat(), async (all, named, said) => {
    const cars = toolCall("find_cars", { cars: all.map((price, at) => ({ id: `CAR${700 + at}`, price })) });
    const [row, price] = [named % all.length, all[said % all.length]];
    const verdict = await verdictOf(null, ["Any cars?", cars, `CAR${700 + row} is $${price}.`]);
    expect([isRight(verdict), verdict.truth]).toEqual(price === all[row] ? [true, null] : [false, String(all[row])]);
  });
  await fc.assert(property, { seed: 14, numRuns: 150 });
});
