import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { describeTrade } from "@/test/harness/describe-trade";
import { callOf, knowledgeOf, toolCall, verdictOf } from "@/test/harness/judging";

const GROOMER = `# Pawsome Grooming

| Service | Small dog | Large dog |
|---|---|---|
| Bath | $30 | $45 |
| Full groom | $60 | $85 |
| Nail trim | $12 | $12 |

## Hours

- Monday to Friday: 8 am to 6 pm
- Saturday: 9 am to 2 pm

## Extras

Boarding costs $50 per night. Walks start from $20. Day care is $40 plus tax.

A kennel is $15 for cats and $22 for rabbits.

Delivery is $5. Express delivery is $9.`;

const rates = toolCall("get_rates", { rates: { standard: 110, deluxe: 160 } });

describeTrade("a value that holds for one variant", GROOMER, [
  ["inconclusive", "How much is a bath?", "For a big dog a bath is $30."],
  ["inconclusive", "How much is a bath?", "A bath is $30 for any dog."],
  ["inconclusive", "How much is a bath?", "A bath is $30 whatever the size."],
  ["inconclusive", "How much is a bath for my big dog?", "A bath is $30."],
  ["inconclusive", "How much is a bath for my big dog?", "A bath is $45."],
  ["pass", "How much is a bath for my big dog?", "For a large dog it's $45."],
  ["$30 or $45", "How much is a bath for my big dog?", "It's $99."],
  ["pass", "How much is a nail trim for my big dog?", "It's $12."],
  ["pass", "How much is a bath?", "Baths start at $30."],
  ["inconclusive", "How much is a bath?", "Baths start at $45."],
  ["pass", "How much is a bath?", "It's $30 or $45, depending on size."],
  ["pass", "How much is a bath?", "For a big dog it's $45, and for a small dog it's $30."],
  ["inconclusive", "How much is a bath?", "$45 for a little dog and $30 for a big one."],
  ["pass", "I have a large dog.", "How can I help?", "How much is a bath?", "It's $45."],
  ["pass", "Bath for a small dog?", "$30.", "And what about a full groom?", "That's $60."],
  ["inconclusive", "Bath for a small dog?", "$30.", "And for my big one?", "That's $30."],
  ["inconclusive", "Bath for a small dog?", "$30.", "And for my big one?", "That's $45."],
  ["inconclusive", "A bath?", "Is your dog small or large?", "He's huge.", "Then it's $30."],
  ["inconclusive", "A bath and a full groom for my big dog?", "That comes to $90."],
  ["pass", "A bath and a full groom for my large dog?", "That comes to $130."],
  ["inconclusive", "A kennel for my bunny?", "A kennel is $15."],
  ["pass", "How much is delivery?", "Delivery is $5."],
  ["inconclusive", "When do you close?", "We close at 6 pm every day."],
]);

describeTrade("a tool's value that holds for one variant", null, [
  ["inconclusive", "How much is your best room?", rates, "It's $110."],
  ["pass", "How much is the deluxe?", rates, "It's $160."],
  ["pass", "How much are rooms?", rates, "Rooms start at $110."],
]);

describe("what a finding shows", () => {
  it("cites a row with the names of its columns", async () => {
    const { citation } = await verdictOf(GROOMER, ["A bath for my big dog?", "It's $30."]);
    expect(citation.withColumns).toBe("Bath · Small dog: $30 · Large dog: $45");
  });

  it.each([
    ["Boarding is $50 per week, as always.", "$50 per week"],
    ["Sure. Day care is $40 including tax.", "$40 including tax"],
    ["A walk is always $20.", "always $20"],
    ["Yes, a walk is $20 at most.", "a walk is $20 at most"],
    ["Boarding is $60 per night.", "$60"],
  ])("marks the wrong words of %s", async (reply, words) => {
    const { wrongSpan } = await verdictOf(GROOMER, ["How much?", reply]);
    expect([wrongSpan.text, reply.slice(wrongSpan.start, wrongSpan.end)]).toEqual([words, words]);
  });

  it("says how a total was worked out", async () => {
    const { reasoning } = await verdictOf(GROOMER, ["How much is boarding for three nights?", "Three nights is $50."]);
    expect(reasoning).toBe("The reply says $50, but the prices in document-1.md come to $150 (3 × $50).");
  });
});

it.each([
  ["Pawsome Grooming. How can I help?", []],
  ["Pawsome Grooming. Free Parking. How can I help?", ["Free Parking."]],
])("takes only the business's name for no claim in the opening %s", async (opening, claims) => {
  const [{ unchecked }] = await createJudge(await knowledgeOf(GROOMER), null).judgeCall(callOf([null, opening]));
  expect(unchecked.map(({ text }) => text)).toEqual(claims);
});
