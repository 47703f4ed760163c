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
  ["pass", "Can I change my cabin ticket?", booking, "There is a $45 change fee."],
  ["inconclusive", "Can I change it?", booking, "There is a $45 change fee."],
  ["unlisted", "Can I change it?", booking, "There is a $35 change fee."],
  [
    "pass",
    "A voucher?",
    toolCall("issue_voucher", { amount: 15, message: "Issued a meal voucher with the code MEAL-5KR950-A" }),
    "Your voucher is $15.",
  ],
  ["unchecked", "FR410, please.", sailings, "FR410 it is, with two bikes, which are free for members."],
  ["$150", "I can spend up to $150.", sailings, "That is within your $200 budget."],
]);

const bill = toolCall("get_bill", {
  amount_due: 184.27,
  previous_bill: 142.1,
  late_fee: 12,
  due_date: "2027-03-22",
  issue_date: "2027-03-01",
});
const vans = toolCall("find_vans", {
  vans: [
    { size: "Small", daily_rate: 39 },
    { size: "Large", daily_rate: 72 },
  ],
  cover_per_day: 18,
});
const times = toolCall("find_slots", {
  slots: [
    { time: "09:00", available: true },
    { time: "10:00", available: false },
  ],
});

describeTrade("a value from the wrong place in a record", null, [
  ["184.27", "What do I owe?", bill, "You owe $142.10."],
  ["pass", "And last time?", bill, "Your previous bill was $142.10."],
  ["2027-03-22", "When is it due?", bill, "It is due on March 1st."],
  ["inconclusive", "And if I am late?", bill, "A $12 late fee is added, making it $196.27."],
  ["72 daily", "A large van?", vans, "The large one is $72 per hour."],
  ["inconclusive", "A large van with cover?", vans, "With cover the large one is $90 a day."],
  ["09:00", "Is 10 AM free?", times, "Yes, 10 AM is available."],
  ["inconclusive", "My balance?", toolCall("get_account", { balance: -35 }), "You owe $35."],
]);

it.each([
  ["Delivery is free on orders under $50.", ["under"]],
  ["Delivery is free on orders over $50.", []],
  ["Corkage is $20 per person.", ["per person"]],
  ["Corkage is $20 per bottle.", []],
])("leaves a bound or a unit unchecked that the source does not give: %s", async (reply, words) => {
  const { unchecked } = await verdictOf("Delivery is free on orders over $50. Corkage is $20 per bottle.", [
    "Terms?",
    reply,
  ]);
  expect(unchecked.map(({ text }) => text)).toEqual(words);
});

it.each([
  ["pass", "When do you open tomorrow?", "We open at 7 AM tomorrow."],
  ["7 AM to 8 PM", "When do you open tomorrow?", "We open at 9 AM tomorrow."],
  ["pass", "How much is a student pass?", "A student pass is $25."],
  ["$25", "How much is a student pass?", "A student pass is $32."],
  ["$32", "And later on?", "In May a student pass is $25."],
])("goes by the call's clock: %s for %s %s", async (expected, ...lines) => {
  const knowledge = await knowledgeOf(`# Hours
Monday to Friday: 7 AM to 8 PM
Saturday: 9 AM to 6 PM

# Passes
Until March 31, 2027 a student pass is $25. From April 1, 2027 a student pass is $32.`);
  const call = { ...callOf(lines), startedAt: "2027-03-09T10:00:00-08:00" };
  expect(summaryOf(await createJudge(knowledge, null).judgeLastTurn(call))).toBe(expected);
});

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
