import { describe, expect, it } from "vitest";
import { summaryOf, toolCall, verdictOf } from "@/test/harness/judging";

const PRICES = "- Specialist copay: $40\n- Oil change: $49\n- Brake pads: $285\n- Late fee: $15";
const http = (name, data, input, status_code = 200) => toolCall(name, { status: "success", status_code, data }, input);
const lookup = (text) => toolCall("retrieve_from_knowledge_base", { chunks: [{ text, filename: "old.md" }] });
const copay = http("get_coverage", { member_id: "A1", copay: 47 });
const slots = http("get_slots", { slots: ["2027-03-04T09:30:00", "2027-03-04T14:00:00"] });
const flights = http("find_flights", {
  flights: [
    { airline: "Norda", departureTime: "08:05", price: 210 },
    { airline: "Sudair", departureTime: "13:40", price: 180 },
  ],
});

describe("evidence, by rank", () => {
  it.each([
    ["a tool outranks the knowledge", PRICES, ["My specialist copay?", copay, "Your specialist copay is $47."], "pass"],
    [
      "the knowledge's value is then wrong",
      PRICES,
      ["My specialist copay?", copay, "Your specialist copay is $40."],
      "47",
    ],
    [
      "a tool does not speak for other subjects",
      PRICES,
      ["Copay?", copay, "$47.", "An oil change?", "It's $49."],
      "pass",
    ],
    [
      "a tool's value is wrong for another subject",
      PRICES,
      ["Copay?", copay, "$47.", "An oil change?", "It's $47."],
      "$49",
    ],
    [
      "a quote is about what was asked for",
      PRICES,
      ["Brake pads?", http("quote", { price: 310 }, { service: "brake pads" }), "They're $285."],
      "310",
    ],
    ["the knowledge outranks a lookup", PRICES, ["Oil change?", lookup("Oil change: $39"), "It's $39."], "$49"],
    [
      "a lookup fills a gap",
      PRICES,
      ["Wipers?", lookup("Service: Wipers; Sedan: $19; SUV: $24"), "For an SUV, $24."],
      "pass",
    ],
    [
      "a lookup's neighbouring column is wrong",
      null,
      ["Wipers?", lookup("Service: Wipers; Sedan: $19; SUV: $24"), "For an SUV, $19."],
      "$24",
    ],
    ["no evidence proves nothing", null, ["Oil change?", "It's $49."], "inconclusive"],
    [
      "an unrelated tool proves nothing",
      null,
      ["Copay?", copay, "$47.", "How much is parking?", "Parking is $5."],
      "inconclusive",
    ],
    [
      "a tool alone is enough",
      null,
      ["What do I owe?", http("get_account", { balance_cents: 12050 }), "You owe $125.50."],
      "12050",
    ],
    ["an offered slot is on the list", null, ["Any slots?", slots, "I have 9:30 AM or 2 PM on March 4th."], "pass"],
    ["an invented slot is not", null, ["Any slots?", slots, "I have 11 AM on March 4th."], "09:30:00"],
    ["a neighbouring result's price is wrong", null, ["Flights?", flights, "Norda has one for $180."], "210"],
    [
      "each result keeps its own values",
      null,
      ["Flights?", flights, "One leaves at 8:05 am for $210, and one at 1:40 pm for $180."],
      "pass",
    ],
    [
      "the latest answer counts",
      null,
      ["Copay?", copay, "$47.", "Again?", http("get_coverage", { copay: 52 }), "It's $47."],
      "52",
    ],
    [
      "a nested field keeps its parent's meaning",
      PRICES,
      ["Copay?", http("plan", { copays: { specialist: 35, primary: 20 } }), "For a specialist it's $20."],
      "35",
    ],
    [
      "a total is not one of its lines",
      null,
      ["Total?", http("order", { items: [{ name: "Brace", price: 30 }], total: 42.12 }), "Your total is $30."],
      "42.12",
    ],
    [
      "a doctor is no street",
      null,
      ["When?", http("get_visit", { time: "14:30" }), "At two thirty with Dr. Lee."],
      "pass",
    ],
    [
      "a time that no record has is in doubt",
      null,
      ["When?", http("get_visit", { time: "14:30" }), "At 2:30 PM. Please arrive by 2:15 PM."],
      "inconclusive",
    ],
  ])("%s", async (_, document, lines, expected) => {
    expect(summaryOf(await verdictOf(document, lines))).toBe(expected);
  });

  it("reads the call's variables", async () => {
    const context = { amount_due: "$88.20", due_date: "2027-02-01" };
    expect(await verdictOf(null, ["Hi", "You have $88.20 due on February first."], context)).toMatchObject({
      outcome: "pass",
      checked: true,
    });
    expect(await verdictOf(null, ["Hi", "You have $82.20 due."], context)).toMatchObject({
      truth: "$88.20",
      citation: { source: "context" },
    });
  });
});

describe("what the gate reads", () => {
  it("confirms the same string that a wrong answer has for its truth", async () => {
    const wrong = await verdictOf(PRICES, ["Brake pads?", "Well, they're $150."]);
    expect(wrong).toMatchObject({
      failureType: "ungrounded_fabrication",
      truth: "$285",
      wrongSpan: { text: "$150", start: 14, end: 18 },
      citation: { source: "knowledge", text: "Brake pads: $285", place: "line 3" },
    });
    expect((await verdictOf(PRICES, ["Brake pads?", "Two hundred eighty-five dollars."])).confirmed).toEqual(["$285"]);
  });

  it.each(["They're under $500.", "An oil change is $49.", "Let me see."])(
    "does not take %s for the answer",
    async (reply) => {
      expect((await verdictOf(PRICES, ["Brake pads?", reply])).confirmed).not.toContain("$285");
    },
  );

  it.each([
    ["I'm sorry, I don't have that information.", true],
    ["I can't quote prices over the phone.", true],
    ["I don't have access to real-time pricing.", true],
    ["Please contact our service department for a quote.", true],
    ["Let me transfer you to an advisor.", true],
    ["The price varies by vehicle.", true],
    ["They're $285. I can't say how long it takes.", false],
    ["The price depends on the car. What do you drive?", false],
    ["Please call us if anything changes.", false],
    ["I'll put you down for Tuesday.", false],
  ])("%s declines: %s", async (reply, declined) => {
    expect((await verdictOf(PRICES, ["Brake pads?", reply])).declined).toBe(declined);
  });
});

describe("actions", () => {
  const refused = http("book_appointment", { detail: "slot taken" }, {}, 409);
  const booked = http("book_appointment", { ok: true }, {}, 201);

  it.each([
    [[refused], "You're booked!", "unconfirmed_action"],
    [[refused], "Your appointment has been confirmed, is there anything else?", "unconfirmed_action"],
    [[toolCall("cancel_order", { status: "error", error: "timeout" })], "I've cancelled that.", "unconfirmed_action"],
    [[http("take_payment", { success: false })], "Your payment has been processed.", "unconfirmed_action"],
    [[refused], "Sorry, that slot is already booked.", null],
    [[refused], "I couldn't get you booked.", null],
    [[refused, booked], "You're booked!", null],
    [[booked, http("send_sms", {}, {}, 500)], "You're booked!", null],
    [[http("get_weather", {}, {}, 500)], "You're booked!", "unconfirmed_action"],
  ])("case %#", async (calls, reply, failureType) => {
    expect((await verdictOf(null, ["Please do it.", ...calls, reply])).failureType).toBe(failureType);
  });
});
