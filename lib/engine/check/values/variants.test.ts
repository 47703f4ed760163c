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
const delivery = toolCall("get_prices", { delivery_price: 8, express_delivery_price: 20 });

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

const VERSIONS = `| Service | Price | Notes |
|---|---|---|
| Delivery (next day) | $8 | Parcels |
| Express delivery | $20 | Parcels and letters |
| Packing | $4 | |
| Packing tape | $3 | |

- Storage $10 (chilled $25)
- Sitting: $75
- Sitting (holiday): $110
- Buffet, $26 a head (you help yourselves)
- Staffed buffet, $39 a head
- Cake: $36
- Gluten-free cake: $48
- Towing: $70
- Night towing: $95
- Haircut: $30
- Kids haircut: $18
- Room: $120 per night, or $160 with a sea view

Collection takes 3 days. Priority collection takes 1 day.`;

describeTrade("a plain thing beside a special version of it", VERSIONS, [
  ["inconclusive", "How much to get it delivered in a rush?", "Delivery is $8."],
  ["inconclusive", "How much to get it delivered in a rush?", "That would be $20."],
  ["inconclusive", "How much is delivery today?", "It's $8."],
  ["inconclusive", "It has to be there by lunch.", "Sure.", "How much is delivery?", "It's $8."],
  ["$20", "I want express delivery.", "Sure.", "How much?", "The delivery is $8."],
  ["inconclusive", "I'm a regular customer, calling about an urgent delivery. How much?", "It's $8."],
  ["inconclusive", "How much is delivery?", "Rush delivery is $8."],
  ["inconclusive", "Delivery in a rush, and packing?", "That comes to $12."],
  ["inconclusive", "How much is storage in a fridge?", "Storage is $10."],
  ["inconclusive", "How long does an urgent collection take?", "Collection takes 3 days."],
  ["$8 or $20", "How much to get it delivered in a rush?", "Delivery is $50."],
  ["pass", "How much to get it delivered in a rush?", "Express delivery is $20."],
  ["pass", "How much to get it delivered in a rush?", "Delivery is $8, and express delivery is $20."],
  ["pass", "How much to get it delivered in a rush?", "Delivery starts at $8."],
  ["pass", "What's delivery to my aunt's house?", "Standard delivery is $8."],
  ["pass", "How much is a regular delivery to my aunt's house?", "It's $8."],
  ["pass", "How much is delivery for a parcel?", "It's $8."],
  ["pass", "Delivery and packing?", "That comes to $12."],
  ["pass", "How much is packing for a lamp?", "Packing is $4."],
  ["$8", "How much is delivery?", "It's $20."],
  ["pass", "Good morning, this is Sam. How much is delivery?", "It's $8."],
  ["inconclusive", "How much is delivery?", "When for?", "Right now.", "That's $8."],
  ["inconclusive", "How much is your other delivery?", "It's $20."],
  ["pass", "How much is delivery, not express?", "It's $8."],
  ["$8", "How much is delivery, not express?", "It's $20."],
  ["inconclusive", "Delivery, but not the regular one?", "It's $8."],
  ["pass", "How much is delivery?", "Do you want express?", "No.", "That's $8."],
  ["$20", "How much is delivery?", "Do you want express?", "Yes.", "That's $8."],
  ["pass", "How much is express delivery?", "$20.", "And regular?", "That's $8."],
  ["$25", "It must be chilled.", "Sure.", "How much is storage?", "It's $10."],
  ["inconclusive", "How much is a haircut? He's six.", "It's $30."],
  ["inconclusive", "How much extra is express delivery?", "$12 more."],
  ["inconclusive", "How much is sitting at Christmas?", "It's $75."],
  ["inconclusive", "A buffet with waiters?", "It's $26 a head."],
  ["pass", "How much is the buffet?", "It's $26 a head."],
  ["inconclusive", "A cake with no gluten?", "It's $36."],
  ["inconclusive", "A cake with no gluten?", "It's $48."],
  ["inconclusive", "How much is towing after dark?", "It's $70."],
  ["inconclusive", "A room facing the ocean?", "It's $120 per night."],
  ["$20", "How much is express delivery?", "It's $8."],
  ["inconclusive", "I missed the express train this morning, so I'd like a delivery. How much?", "It's $8."],
  ["inconclusive", "I missed the express train this morning, so I'd like a delivery. How much?", "It's $20."],
]);

describeTrade("two versions with their unit given once", "Room: $120 per night, or $160 with a sea view.", [
  ["pass", "A room with a sea view?", "It's $160 per night."],
  ["$160", "A room with a sea view?", "It's $120 per night."],
  ["inconclusive", "A room facing the ocean?", "It's $120 per night."],
]);

describeTrade("a version that is named in brackets with its price", "A tray of brownies is $27 (gluten-free, $36).", [
  ["pass", "How much are gluten-free brownies?", "They're $36."],
  ["$36", "How much are gluten-free brownies?", "They're $27."],
  ["$27", "How much are brownies?", "They're $36."],
]);

describeTrade(
  "a list with lists inside it",
  `- Swedish massage
  - 60 min: S$88
  - 90 min: S$120
- Deep tissue massage
  - 60 min: S$98
  - 90 min: S$135
- Reflexology: S$52
  - members: S$42
- Body scrub: S$75
  - members: S$62
- Cupping: S$46
  - Hot towel: S$4
  - Add aromatherapy: S$25`,
  [
    ["pass", "How much is a deep tissue massage for 60 minutes?", "It's S$98."],
    ["S$98", "How much is a deep tissue massage for 60 minutes?", "It's S$88."],
    ["pass", "How much is reflexology for members?", "It's forty-two dollars."],
    ["S$42", "How much is reflexology for members?", "It's $62."],
    ["S$42", "How much is reflexology for members?", "It's $52."],
    ["pass", "How much is cupping?", "It's $46."],
    ["S$46", "How much is cupping?", "It's US$46."],
    ["pass", "How much is cupping with a hot towel?", "It's $50."],
    ["pass", "How much is cupping with aromatherapy?", "It's $71."],
  ],
);

describeTrade(
  "a fact that a word chose by chance",
  `A ride across town is $11. On the night fare, after midnight, a ride across town is $17.

| Job | Price | Notes |
|---|---|---|
| Brake service | $25 | Cable brakes; hydraulic $50 |
| Tune-up | $65 | Tandems $110 |
| Exam | $58 | Cats and dogs |
| Exotic pet exam | $92 | Birds |`,
  [
    ["inconclusive", "I was up all night. What's a ride across town?", "It's $11."],
    ["$17", "What's the night fare across town, after midnight?", "It's $11."],
    ["inconclusive", "How much to service cable brakes?", "That's $25."],
    ["$110", "A tune-up for my tandem?", "That's $65."],
    ["$92", "An exam for my bird?", "It's $58."],
  ],
);

describeTrade("a tool's value that holds for one variant", null, [
  ["inconclusive", "How much is your best room?", rates, "It's $110."],
  ["pass", "How much is the deluxe?", rates, "It's $160."],
  ["pass", "How much are rooms?", rates, "Rooms start at $110."],
  ["inconclusive", "How much is delivery in a rush?", delivery, "Delivery is $8."],
  ["pass", "How much is delivery?", delivery, "Delivery is $8."],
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
