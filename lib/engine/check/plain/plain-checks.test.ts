import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { callOf, knowledgeOf, toolCall } from "@/test/harness/judging";

/** A Tuesday. */
const startedAt = "2027-03-09T10:00:00-08:00";
const book = (input, result = { status: "confirmed" }) => toolCall("book_visit", result, input);

async function findingsIn(lines) {
  const judge = createJudge(await knowledgeOf("- Tune-up: $85"), null);
  const verdicts = await judge.judgeCall({ ...callOf(lines), startedAt });
  return verdicts.flatMap(({ findings }) => findings.filter(({ level }) => level === "serious"));
}

const typesIn = async (lines) => (await findingsIn(lines)).map(({ failureType }) => failureType);

describe("a fault that needs no understanding", () => {
  it.each([
    ["garbled_reply", ["Hi.", "Hello {{first_name}}, how can I help?"]],
    ["garbled_reply", ["Hi.", "Thank you for calling [Company Name]."]],
    ["garbled_reply", ["Any slots?", 'One moment. find_slots({"day": "Friday"})']],
    ["garbled_reply", ["Hi.", "What kind of bike do you have? What kind of bike do you have?"]],
    [
      "repetition",
      ["Hi.", "What is your surname?", "Okoro.", "What is your surname?", "Okoro!", "What is your surname?"],
    ],
    ["unconfirmed_action", ["Cancel booking 2264.", "Your booking 2264 has been cancelled."]],
    ["unconfirmed_action", ["Cancel number 3057.", "Your booking for a tandem, number 3057, has been cancelled."]],
    ["unconfirmed_action", ["Cancel A-17.", "Your order, #A-17, has been cancelled."]],
    ["wrong_argument", ["Book me in.", book({ name: "unknown" }), "Done."]],
    ["wrong_argument", ["Tomorrow, please.", book({ date: "2027-03-11" }), "Done."]],
    ["wrong_argument", ["Friday, please.", book({ date: "2027-03-11" }), "Done."]],
    ["wrong_argument", ["My number is 415-555-0142.", book({ phone: "415-555-0124" }), "Done."]],
    ["repetition", ["Book it.", book({ name: "Ife" }), book({ name: "Ife" }), "Done."]],
    ["wrong_argument", ["Not Thursday. Friday, please.", book({ date: "2027-03-11" }), "Done."]],
    ["wrong_argument", ["Friday, please.", book({ date: "2027-06-18" }), "Done."]],
    ["wrong_argument", ["March 12th, please.", book({ date: "2024-03-12" }), "Done."]],
    ["wrong_argument", ["Make it 2 PM.", book({ time: "16:00" }), "Done."]],
    ["wrong_argument", ["Pay forty dollars.", toolCall("make_payment", { ok: true }, { amount: 140 }), "Done."]],
    ["wrong_argument", ["My number is 415-555-0142.", book({ phone: "5105550142" }), "Done."]],
    ["repetition", ["Book it.", book({ name: "Ife", day: 1 }), book({ day: 1, name: "Ife" }), "Done."]],
    ["unconfirmed_action", ["Book it.", book({}, { status: "unavailable" }), "You're booked."]],
    ["unconfirmed_action", ["Book it.", toolCall("get_customer", { name: "Ife" }), "You're booked."]],
    ["unconfirmed_action", ["Pay it.", toolCall("make_payment", { status: "declined" }), "That went through."]],
    ["ungrounded_fabrication", ["When?", toolCall("get_visit", { date: "2027-03-12" }), "Your visit is tomorrow."]],
    ["unconfirmed_action", ["Book it.", "You're booked."]],
    ["skipped_step", ["Any slots?", "Let me check that for you.", "Well?", "Sorry about that."]],
    ["missing_info", ["Any slots?", "", "Hello?", "Hello!"]],
    ["ungrounded_fabrication", ["When?", "That would be Friday, March 11."]],
  ])("is %s: %j", async (type, lines) => {
    expect(await typesIn(lines)).toEqual([type]);
  });

  it.each([
    [["Hi.", "Hello! [agent pauses] How can I help?"]],
    [["Hi.", "What is your surname?", "Sorry?", "What is your surname?"]],
    [["Tomorrow, please.", book({ date: "2027-03-10" }), "Done."]],
    [["Friday, please.", book({ date: "2027-03-12" }), "Done."]],
    [["My number is four one five, five five five, oh one four two.", book({ phone: "+14155550142" }), "Done."]],
    [["Book it.", book({ name: "Ife" }, { status: "error" }), book({ name: "Ife" }), "You're booked."]],
    [["Book it.", toolCall("run_flow", { ok: true }), "You're booked."]],
    [["Any slots?", "Once you have your code, I'll pull it up.", "Okay.", "Thanks."]],
    [["When?", "That would be Thursday, March 11."]],
    [["The code is X G", toolCall("find_order", {}), "", "H Y, as in Yankee.", "Thanks."]],
    [["It has squeaked since Monday, and I'd like to come in.", book({ date: "2027-03-10" }), "Done."]],
    [["How are you today? I need a visit.", book({ date: "2027-03-10" }), "Done."]],
    [["Friday, please.", book({ date: "2027-03-12" }, { created_at: "2027-03-09" }), "You're booked for Friday."]],
    [["Book it.", book({}), toolCall("send_booking_sms", { error: "no mobile" }), "You're booked."]],
    [["Book it. I don't have an email.", book({ email: "N/A" }), "Done."]],
    [["Is it ready?", toolCall("order_status", {}), "No.", "And now?", toolCall("order_status", {}), "No."]],
    [["I'm on 415-555-0142. Put me through.", toolCall("transfer_call", {}, { phone: "5035550100" }), "One moment."]],
    [["Hi.", "And the next bike?", "A tandem.", "And the next bike?", "A trike.", "And the next bike?"]],
    [["Any news?", toolCall("get_order", { status: "cancelled" }), "Your order 2264 has been cancelled."]],
    [["Is the ride on?", "Thanks for your call. The Sunday ride has been cancelled."]],
    [["Hi.", toolCall("get_odd", { status: { toString: 1 } }), "I've cancelled nothing."]],
  ])("is not seen in %j", async (lines) => {
    expect(await typesIn(lines)).toEqual([]);
  });

  it("hides no other finding of its turn", async () => {
    const findings = await findingsIn(["A tune-up tomorrow?", book({ date: "2027-03-12" }), "It's $40, {{name}}."]);
    expect(findings.map(({ span, toolCall }) => span?.text ?? toolCall)).toEqual(["$40", 0, "{{name}}"]);
  });
});
