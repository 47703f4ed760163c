import { describe, expect, it } from "vitest";
import { callWithoutCards } from "./call-without-cards";

/** Lines take turns, the agent's first. */
function kept(lines, calls = []) {
  const turns = ["", ...lines].flatMap((caller, at, all) => {
    const reply = all[at + 1] ?? "";
    return at % 2 ? [] : { caller: caller || null, reply, node: "1", steps: [{ node: "1", text: reply, calls }] };
  });
  const call = callWithoutCards({ context: {}, turns });
  expect(callWithoutCards(call)).toEqual(call);
  const said = call.turns.flatMap(({ caller, reply }) => [caller, reply]).filter(Boolean);
  return { said, tools: call.turns[0].steps[0].calls };
}

const ASK = "What is the long number on your card?";
const NUMBERS = /\d+|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|\w+teen|[a-z]{3,5}ty)\b/gi;
const numbersIn = (lines) => kept(lines).said.join(" | ").match(NUMBERS) ?? [];

describe("a payment call keeps none of the card", () => {
  it.each([
    ["a misheard digit in the answer to the question", [ASK, "Sure, 4539 1488 0343 6461."]],
    ["slashes", ["How will you pay?", "4539/1488/0343/6467"]],
    ["thousands", [ASK, "4,539 1,488 0343 6,467"]],
    ["a phone number's layout", [ASK, "(453) 914-8803 436467"]],
    ["o for zero", [ASK, "four five three nine one four eight eight o three four three six four six seven"]],
    ["words in between", [ASK, "It's 4539, then it's 1488, sorry, hang on, 0343 and the last bit is 6467."]],
    ["a fresh start", [ASK, "4539 1488 03, no wait, 4539 1488 0343 6467"]],
    ["a keypad", [ASK, "4539148803436467#"]],
    ["pauses that the agent answers", [ASK, "4539 1488", "Mm-hmm.", "just a sec", "No problem.", "0343 6467"]],
    ["a search for the wallet", [ASK, "Let me find my wallet.", "Take your time.", "4539 1488", "Yes.", "0343 6467"]],
    ["pairs", [ASK, ..."45 39 14 88 03 43 64 67".split(" ").flatMap((pair) => [pair, "Yes."])]],
    ["a short last piece", [ASK, "4539 1488 0343 64", "I need the rest.", "67"]],
    ["a read-back in other groups", [ASK, "4539", "Yes.", "1488", "So far 4539 1488.", "0343", "Yes.", "6467"]],
    ["a wrong read-back", [ASK, "4539 1488 0343 6467", "I have 4539 1488 0343 6461.", "No."]],
    ["the subject raised by the caller", ["Anything else?", "I'll pay by card.", "Go ahead.", "4539 1488 0343 6461"]],
    ["other numbers named with the question", ["I have your order number. The card?", "4539 148", "Yes.", "803436467"]],
    ["a correction", [ASK, "4539 1488 0343 6461", "That was declined.", "Sorry, 4539 1488", "Yes.", "0343 6467"]],
    ["no word of a card", ["How will you pay?", "4539 1488", "Go on.", "0343 6467"]],
    ["another language", ["¿El número de su tarjeta?", "4539 1488", "Sí.", "0343 6467"]],
    ["a hang-up before the end", [ASK, "4539 1488 0343"]],
    ["its security code", [ASK, "4539148803436467", "And the security code?", "It's 737.", "737, thanks."]],
    ["a code in the same breath", [ASK, "4539148803436467 and the CVV is seven three seven"]],
  ])("with %s", (_, lines) => expect(numbersIn(lines)).toEqual([]));

  it("and all of the prices around it", () => {
    const pay = { arguments: '{"number": "4539148803436467", "cvv": "737"}', result: '{"charged": 285}' };
    const lines = ["It is 285 dollars.", "Put the 285 on my card.", ASK, "4539 1488", "Yes.", "0343 6467"];
    const { said, tools } = kept([...lines, "Paid 285 dollars.", "And the 120 service?", "That is 120."], [pay]);
    expect(said.join(" ").match(/\d+/g)).toEqual(["285", "285", "285", "120", "120"]);
    expect(tools).toEqual([{ ...pay, arguments: '{"number": "[card number]", "cvv": "[card number]"}' }]);
  });
});

describe("a call with no card number stays as it was", () => {
  it.each([
    ["gift cards", ["Gift cards come in 25, 50, 100, 250, 500 and 1000 dollars."]],
    [
      "gift cards in words",
      ["The gift card is twenty five, fifty, one hundred, two hundred and five hundred dollars."],
    ],
    ["opening times", ["We take cards at 9, 10, 11, 12, 13, 14, 15 and 16 o'clock."]],
    ["an order and a phone", ["We take Visa. Your order number?", "88213345", "And your phone?", "415 555 0142"]],
    ["a member number", ["What is the number on your membership card?", "7002 1144 9981 23", "7002 1144 9981 23."]],
    ["sizes", ["Hello.", "Do you have 36, 37, 38, 39, 40, 41, 42, 43, 44, 45 or 46?"]],
    ["fees", ["By card the fees are 25, 50, 100, 250, 500 and 1000."]],
    ["dates", ["Your card is charged on 2027-01-02, 2027-02-02 and 2027-03-02."]],
    ["a booking after paying", [ASK, "I'll pay cash.", "Fine. Your phone number?", "415 555 0142", "Zip?", "94110"]],
    ["a door code", ["What is the security code for the gate?", "4821", "4821, thanks."]],
    ["the last four digits", ["The last four digits of your card number?", "6467", "Your phone?", "415 555 0142"]],
  ])("with %s", (_, lines) => expect(kept(lines).said).toEqual(lines));
});
