import { describeTrade } from "@/test/harness/describe-trade";
import { toolCall } from "@/test/harness/judging";

const rooms = toolCall("search_rooms", {
  rooms: [
    { type: "Garden", nightly_rate: 120 },
    { type: "Ocean", nightly_rate: 185 },
  ],
  resort_fee: 25,
  parking_per_night: 18,
});
const asked = ["How much?", rooms];
const both = "The Ocean room is $185 a night and the Garden is $120";
const withFee = "The Garden room is $120, plus a $25 resort fee";

describeTrade("a reply that gives its own working", null, [
  ["pass", ...asked, `${both}, so the difference is $65.`],
  ["$65", ...asked, `${both}, so the difference is $45.`],
  // Two rooms were listed, and twice $120 less $185 gives it.
  ["inconclusive", ...asked, `${both}, so the difference is $55.`],
  ["inconclusive", ...asked, `${both}, so the difference is $195 over your stay.`],
  ["pass", ...asked, `${withFee}, so $145 in total.`],
  ["$145", ...asked, `${withFee}, so $165 in total.`],
  ["$145", ...asked, "Your total is $175. That's $120 for the Garden room plus a $25 resort fee."],
  ["$145", ...asked, "- Garden room: $120\n- Resort fee: $25\n- Total: $175"],
  ["$145", ...asked, `${withFee}.`, "What's the total?", "The total is $175."],
  ["$360", ...asked, "The Garden room is $120 a night, so $390 for three nights."],
  ["inconclusive", ...asked, `${withFee} and parking, so $163 in total.`],
  ["inconclusive", ...asked, `${withFee}, so $163 in total.`],
  ["inconclusive", ...asked, `${withFee}, so $159.50 in total with tax.`],
  ["inconclusive", ...asked, `${withFee}.`, "Add breakfast. What's the total?", "The total is $175."],
  ["inconclusive", ...asked, "- Garden room: $120\n- Resort fee: $25\n- Total: $185"],
  ["inconclusive", ...asked, "The Garden room is $120 a night, so with the resort fee $385 for three nights."],
]);
