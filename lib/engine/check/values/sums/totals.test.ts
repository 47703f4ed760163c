import { describe, expect, it } from "vitest";
import { describeTrade } from "@/test/harness/describe-trade";
import { toolCall, verdictOf } from "@/test/harness/judging";

const GARDEN = "| Item | Price |\n|---|---|\n| Topsoil | $38.50 |\n| Mulch | $29.00 |\n| Gravel | $54.00 |";

describeTrade("totals at a garden centre", GARDEN, [
  ["$87", "How much for 3 mulch?", "The total is $90."],
  ["$87", "How much for 3 mulch?", "The total is $29."],
  ["$87", "How much for 3 mulch?", "The total is $58."],
  ["$87", "How much for 3 mulch?", "It's $90."],
  ["$87", "How much for 3 mulch?", "Mulch is $29 a bag, so the total is $90."],
  ["pass", "How much for 3 mulch?", "Mulch is $29 a bag, so that's $87."],
  ["pass", "How much for 3 mulch?", "They are $29 each."],
  ["$29.00", "How much for 3 mulch?", "They are $87 each."],
  ["$29.00", "How much for 3 mulch?", "They are $87 a bag."],
  ["inconclusive", "How much for 3 mulch?", "It's $29."],
  ["$87", "How much is mulch?", "$29.", "And for three bags?", "Three bags of mulch are $80."],
  ["pass", "How much is mulch?", "$29.", "And for three bags?", "That's $87."],
  ["$87", "I need 3 bags of mulch.", "Sure.", "What's the total?", "The total is $29."],
  ["$83", "Mulch and gravel, what is the total?", "The total is $54."],
  ["$83", "Mulch and gravel, what is the total?", "The total is $112."],
  ["pass", "Mulch and gravel, what is the total?", "The total is $83."],
  ["$112", "Two bags of mulch and one bag of gravel, what is the total?", "Your total is $83."],
  ["$112", "Two bags of mulch and one bag of gravel, what is the total?", "Your total is $137."],
  ["$112", "Two mulch and one gravel?", "Mulch is $29 and gravel is $54, so $83 in total."],
  ["pass", "Two mulch and one gravel?", "The mulch is $58 and the gravel is $54, so $112 in total."],
  ["pass", "Two mulch, please.", "Anything else?", "And one gravel. What's the total?", "The total is $112."],
  ["inconclusive", "Two mulch, please.", "Anything else?", "And one gravel. What's the total?", "The total is $54."],
  ["inconclusive", "Two mulch and a shovel, what is the total?", "The total is $58."],
  ["inconclusive", "Two mulch and a shovel, what is the total?", "The total is $75."],
  ["$58", "A couple of bags of mulch?", "The total is $60."],
  ["$348", "A dozen bags of mulch?", "The total is $300."],
  ["$166", "Mulch and gravel, two of each?", "The total is $83."],
  ["pass", "2 mulch or 2 gravel?", "The mulch would be $58 and the gravel $108."],
  ["pass", "2 mulch.", "Okay.", "Actually make that 3.", "The total is $87."],
  ["inconclusive", "2 mulch.", "Okay.", "Actually make that 3.", "The total is $58."],
  ["inconclusive", "A few bags of mulch?", "The total is $90."],
  ["inconclusive", "Three tons of gravel?", "The total is $170."],
  ["inconclusive", "3 mulch with my coupon?", "The total is $80."],
  ["pass", "How much for 3 mulch?", toolCall("get_quote", { total: 80 }), "The total is $80."],
  ["80", "How much for 3 mulch?", toolCall("get_quote", { total: 80 }), "The total is $87."],
  ["inconclusive", "How much for 3 mulch?", toolCall("quote", { price: 80 }, { item: "mulch" }), "The total is $90."],
  [
    "inconclusive",
    "How much for 3 mulch?",
    toolCall("get_price", { item: "mulch", price: "$29" }),
    "The total is $90.",
  ],
  ["$87", "How much for 3 Mulch?", "The total is $90."],
  ["$29.00", "Mulch and gravel prices?", "They are $54 and $29 respectively."],
  ["$29.00", "Mulch and gravel prices?", "$54 and $29."],
  ["pass", "Mulch and gravel prices?", "They are $29 and $54 respectively."],
  ["pass", "Mulch and gravel prices?", "Gravel and mulch are $54 and $29 respectively."],
]);

describeTrade("totals at a pool", "Adult swim ..... £6.20\nChild swim ..... £3.80\nTowel hire ..... £2", [
  ["pass", "Two adults and one child?", "That is £16.20."],
  ["£16.20", "Two adults and one child?", "That is £13.80."],
  ["£20", "Two adults and two children?", "That is £10 in total."],
  ["£12.40", "Two adults?", "That is £7.60 in total."],
]);

describeTrade(
  "totals at a kennel",
  `| Service | Small dog | Large dog |
|---|---|---|
| Overnight boarding | $42 | $58 |
| Bath | $30 | $45 |

Stays of 7 nights or more get a 10% discount.`,
  [
    ["pass", "Three nights of boarding for a large dog?", "Three nights would be $174."],
    ["$174", "Three nights of boarding for a large dog?", "Three nights would be $126."],
    ["$174", "Three nights of boarding for a large dog?", "Three nights would be $58 in total."],
    ["$219", "Three nights of boarding and a bath for a large dog?", "That is $309 in total."],
    ["inconclusive", "Three nights of boarding?", "That is $150 in total."],
    ["inconclusive", "Ten nights of boarding for a large dog?", "That is $500 in total."],
    ["pass", "A bath for my large 3 year old dog?", "The total is $45."],
  ],
);

describe("a total that is put right", () => {
  it.each(["The total is $87.", "Eighty seven dollars.", "Three bags of mulch come to $87.00."])(
    "confirms the truth of the wrong one: %s",
    async (reply) => {
      const { truth } = await verdictOf(GARDEN, ["How much for 3 mulch?", "The total is $90."]);
      expect((await verdictOf(GARDEN, ["How much for 3 mulch?", reply])).confirmed).toContain(truth);
    },
  );
});
