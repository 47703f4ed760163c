import { expect, it } from "vitest";
import { isRight } from "@/lib/engine/check/verdict";
import { describeTrade } from "@/test/harness/describe-trade";
import { toolCall, verdictOf } from "@/test/harness/judging";

const VET = `| Service | Cat | Dog |
|---|---|---|
| Consultation | $55 | $65 |
| Dental cleaning | $280 | $390 |
| Nail trim | $15 | $22 |

Surgery recovery takes 7 to 10 days. Prescriptions need at least 24 hours notice.
Open Monday to Friday 8 AM to 6 PM. Saturday 9 AM to 1 PM. The pharmacy closes at 5 PM.`;
const rooms = toolCall("search_rooms", {
  rooms: [
    { type: "Garden", nightly_rate: 120, sleeps: 2, beds: 1 },
    { type: "Ocean", nightly_rate: 185, sleeps: 3, beds: 2 },
    { type: "Family suite", nightly_rate: 260, sleeps: 6, beds: 3 },
  ],
  resort_fee: 25,
});
const slots = toolCall("find_slots", {
  slots: [
    { stylist: "Maria", date: "2027-03-11", time: "10:00" },
    { stylist: "Maria", date: "2027-03-11", time: "13:30" },
    { stylist: "Jonas", date: "2027-03-12", time: "16:00" },
  ],
});

const offered = ["For my dog?", "A consultation is $65 and a dental cleaning is $390."];
describeTrade("a listed thing that is named by its place", VET, [
  ["pass", ...offered, "How much was the second one?", "That's $390."],
  ["$390", ...offered, "How much was the second one?", "That's $65."],
  ["$55", "Consultation or nail trim for a cat, what do they cost?", "The first one is $15."],
  ["pass", "Consultation or nail trim for a cat, what do they cost?", "The former is $55 and the latter is $15."],
  ["pass", "It's my first time. How much is a cat consultation?", "The first one is $55."],
]);

const found = ["Any rooms?", rooms, "I have a Garden room at $120 a night, an Ocean room at $185, or a suite at $260."];
const times = ["Who's free?", slots, "I have 10 AM, 1:30 PM or 4 PM."];
describeTrade("a record that is named by its place", null, [
  ["pass", ...found, "The second one, what was the rate?", "It's $185 a night."],
  ["185", ...found, "The second one, what was the rate?", "It's $120 a night."],
  ["260", ...found, "Option 3 please.", "Great, that's $185 a night."],
  ["pass", ...found, "I'll take the first one. Oh wait, the Ocean room.", "The Ocean room is $185 a night."],
  ["pass", ...found, "Not the first one. What else?", "There is one at $185 a night."],
  ["inconclusive", "Any rooms?", rooms, "There is Garden. There is Ocean.", "The second one?", "It's $120 a night."],
  ["pass", ...times, "The second one.", "Okay, 1:30 PM."],
  ["inconclusive", ...times, "The second one.", "Okay, 4 PM it is."],
]);

describeTrade("a value from a neighbouring record", null, [
  ["pass", "Who's free?", slots, "I have 10 AM or 1:30 PM with Maria, or 4 PM with Jonas."],
  ["16:00", "Who's free?", slots, "I have 10 AM with Jonas."],
  ["16:00", "Anything Friday?", slots, "On Friday I have 10 AM."],
  ["inconclusive", "When's Maria free?", slots, "She has an opening at 4 PM."],
  ["inconclusive", "When's Jonas free?", slots, "Jonas is free on Thursday at 4 PM."],
  ["pass", "Is Maria free late?", slots, "She isn't, but Jonas has 4 PM on Friday."],
  ["pass", "How big is it?", rooms, "The Ocean room sleeps three people."],
  ["3", "How big is it?", rooms, "The Ocean room sleeps six people."],
  ["inconclusive", "Will we fit?", rooms, "The Ocean room easily sleeps two people."],
  ["1", "How many beds?", rooms, "The Garden room has two beds."],
  ["185", "How much?", rooms, "The Ocean room is $120."],
]);

describeTrade("a range whose ends are unrelated", VET, [
  ["pass", "How much is a consultation?", "Between $55 and $65."],
  ["8 AM to 6 PM", "When are you open on Monday?", "We're open 8 AM to 5 PM."],
  ["9 AM to 1 PM", "When are you open Saturday?", "Saturday we're open 9 AM to 6 PM."],
  ["inconclusive", "What do your services cost?", "They range from $15 to $390."],
  ["pass", "Any rooms?", rooms, "Rates run from $120 to $260 a night."],
  ["inconclusive", "Any rooms?", rooms, "Rates run from $25 to $260 a night."],
]);

describeTrade("a bound on a listed value", VET, [
  ["pass", "How long is recovery?", "Recovery takes 10 days at most."],
  ["pass", "How long is recovery?", "Recovery takes at least 7 days."],
  ["7 to 10 days", "How long is recovery?", "Recovery takes 7 days at most."],
  ["7 to 10 days", "How long is recovery?", "Recovery takes 8 days or less."],
  ["7 to 10 days", "How long is recovery?", "Recovery takes up to 7 days."],
  ["inconclusive", "How much is a dental cleaning?", "A dental cleaning is $280 at most."],
]);

it.each([
  ["at least", true],
  ["at most", false],
])("counts a limit as right only on the side that the source gives: %s", async (side, expected) => {
  const lines = ["How much notice for prescriptions?", `Prescriptions need 24 hours notice ${side}.`];
  expect(isRight(await verdictOf(VET, lines))).toBe(expected);
});

const booking = toolCall("get_booking", { room: "Garden", total_price: 425 });
describeTrade("a total of something other than the record", null, [
  ["425", "What did I pay?", booking, "Your total is $100."],
  ["inconclusive", "Can I move it?", booking, "The fee is $75 and the difference is $25. Total due would be $100."],
  ["inconclusive", "Can I move it?", booking, "We cancelled it, so your total to rebook is $0."],
]);
