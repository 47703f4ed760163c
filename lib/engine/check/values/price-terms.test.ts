import { expect, it } from "vitest";
import { describeTrade } from "@/test/harness/describe-trade";
import { summaryOf, verdictOf } from "@/test/harness/judging";

const table = (header, ...rows) => [header, header.replace(/[^|]+/g, "-"), ...rows].map((row) => `|${row}|`).join("\n");

for (const [rate, bundle, floor, hour] of [
  ["$80/hr", "3 for $12", "from $35", "hr"],
  ["$80 p/h", "3/$12", "$35+", "hour"],
]) {
  const documents = {
    table: table("Item|Price", `Gardening|${rate}`, `Seedlings|${bundle}`, `Bouquet|${floor}`),
    sentences: `Gardening is ${rate}. Seedlings are ${bundle}. A bouquet is ${floor}.`,
  };
  for (const [form, document] of Object.entries(documents)) {
    describeTrade(`${rate}, ${bundle} and ${floor} in ${form}`, document, [
      ["pass", "How much is gardening?", "$80 an hour."],
      [`$80 per ${hour}`, "How much is gardening?", "$80 a day."],
      ["inconclusive", "How much is gardening?", "It's $80 for the whole job."],
      ["pass", "How much are seedlings?", "Three for $12."],
      ["pass", "How much are six seedlings?", "That's $24."],
      ["3 for $12", "How much are seedlings?", "They are $12 each."],
      ["3 for $12", "How much are seedlings?", "They are $12 per seedling."],
      ["3 for $12", "How much are seedlings?", "Four for $12."],
      ["3 for $12", "How much are seedlings?", "Three for $15."],
      ["inconclusive", "How much is one seedling?", "It's $12."],
      ["inconclusive", "How much are seedlings?", "They are $4 each."],
      ["pass", "How much is a bouquet?", "It starts at $35."],
      ["from $35", "How much is a bouquet?", "It is at most $35."],
      ["from $35", "How much is a bouquet?", "It's a flat $35."],
      ["inconclusive", "How much is a bouquet?", "It's under $40."],
    ]);
  }
}

describeTrade("other units", table("Item|Price|Unit", "Gravel|$5|kg", "Planter|$90|each", "Workshop|$25|person"), [
  ["pass", "How much is gravel?", "$5 a kilo."],
  ["$5 per kg", "How much is gravel?", "$5 per pound."],
  ["inconclusive", "How much are planters?", "Two for $90."],
  ["$90", "How much are planters?", "$90 a pair."],
  ["pass", "How much are two planters?", "Two for $180."],
  ["$25 per person", "How much is the workshop?", "$25 per family."],
]);

describeTrade("prices without and with tax", table("Job|Ex VAT|Inc VAT", "Power flush|£400|£480", "Service|£90|£108"), [
  ["pass", "How much is a power flush?", "It is £480 including VAT."],
  ["pass", "How much is a power flush?", "It is £400 plus VAT."],
  ["pass", "How much is a power flush?", "It is £400, not including VAT."],
  ["inconclusive", "How much is a power flush?", "It is £400, or with VAT £480."],
  ["£400 Ex VAT", "How much is a power flush?", "It is £400 including VAT."],
  ["£480 Inc VAT", "How much is a power flush?", "It is £480 plus VAT."],
]);

describeTrade("a percentage beside a price", table("Item|Price|Member discount", "Spade|$40|25%", "Rake|$20|10%"), [
  ["$40", "How much is a spade?", "It is $10."],
  ["pass", "How much is a spade for a member?", "It is $30."],
]);

for (const [heading, unit] of [
  ["Duration", " min"],
  ["Minutes", ""],
]) {
  const list = table(`Massage|${heading}|Price`, `Swedish|30${unit}|$50`, `|60${unit}|$85`, `Thai|60${unit}|$95`);
  describeTrade(`prices by the column ${heading}`, list, [
    ["pass", "How much is a 60 minute Swedish?", "It is $85."],
    ["$85", "How much is a 60 minute Swedish?", "It is $50."],
    ["pass", "How much are two 30 minute Swedish massages?", "That's $100."],
  ]);
}

describeTrade("an old price", table("Item|Price", "Spade|was $42 now $36", "Rake|$20"), [
  ["$36", "How much is a spade?", "It is $42."],
  ["unlisted", "How much is a spade?", "It was $36, now it's $42."],
  ["inconclusive", "How much is a spade?", "It was $42, now $36."],
  ["inconclusive", "What was the old price of a spade?", "It was $42."],
]);

describeTrade("prices that wait for an answer", table("Item|List|Net", "Spade|$42|$36", "Rake|$20|$20"), [
  ["inconclusive", "How much is a spade?", "It is $42."],
  ["inconclusive", "How much is a spade?", "It is $36."],
  ["inconclusive", "How much is a spade?", "It is $50."],
  ["inconclusive", "How much are two spades?", "That's $72."],
  ["$20", "How much is a rake?", "It is $25."],
]);

describeTrade("names from another language", table("Item|Price", "Crème brûlée|€7", "Pollo a la plancha|€14"), [
  ["€7", "How much is a crème brûlée?", "A crème brûlée is €8."],
  ["pass", "How much is a creme brulee?", "Crème brûlée, €7."],
  ["€14", "How much is the pollo a la plancha?", "The pollo a la plancha is €15."],
  ["inconclusive", "Combien coûte la crème brûlée ?", "Une crème brûlée coûte 8 €."],
]);

it("finds one row of a long list, and fails no listed price when the words fit too many", async () => {
  const list = table("Item|Price", ...Array.from({ length: 1_500 }, (_, row) => `Bolt ${5_000 + row}|$${row + 1}.50`));
  expect(summaryOf(await verdictOf(list, ["How much is bolt 6400?", "It is $2.50."]))).toBe("$1401.50");
  expect(summaryOf(await verdictOf(list, ["How much is a bolt?", "It is $1401.50."]))).toBe("inconclusive");
});
