import { describe, expect, it } from "vitest";
import { CLINIC, CLINIC_TOOLS, patient, recordedCall } from "@/bench/late-harm/clinic";
import { InputError } from "@/lib/base/input-error";
import { checkCall } from "@/lib/engine/blame/check-call";
import { callFromPlain } from "@/lib/engine/calls/plain-call";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { createJudge } from "@/lib/engine/check/create-judge";
import { problemWith } from "@/lib/engine/workflow/conditions";
import { readGoals } from "@/lib/engine/workflow/goals";
import { readTools } from "@/lib/engine/workflow/tools";
import { agentOf, fileOf, say, scriptedModel } from "@/test/fixtures/builders";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { goalOutcomes } from "./goal-outcomes";

const tools = readTools(fileOf("tools.json", CLINIC_TOOLS));
const whole = recordedCall("1", patient(0, true));
const read = (changes = {}) => callFromPlain({ ...whole, ...changes }, CLINIC);
const withResult = (result) => ({
  turns: whole.turns.with(3, { ...whole.turns[3], tools: [{ ...whole.turns[3].tools[0], result }] }),
});
const BOOKED = { name: "Booked", after: { node: "booking" }, met: { tool: "Book visit" } };
const outcome = async (goal, call, model) => (await goalOutcomes([goal], call, CLINIC, model))[0];

describe("a goal", () => {
  it.each([
    ["met", "the tool succeeded", BOOKED, {}],
    ["missed", "the tool was never called", BOOKED, { turns: whole.turns.slice(0, 3) }],
    ["missed", "the tool's server refused", BOOKED, withResult({ status: "success", status_code: 409, data: {} })],
    ["missed", "the tool timed out", BOOKED, withResult("COMPLETED")],
    [
      "not_applicable",
      "the call never got there",
      BOOKED,
      { turns: [{ caller: "Hello?", agent: "Hello.", node: "welcome" }] },
    ],
    [
      "inconclusive",
      "the transcript names no node",
      BOOKED,
      { turns: [{ caller: "A visit, please.", agent: "Which day?" }] },
    ],
    ["met", "a node is named in another case", { name: "x", met: { node: "BYE" } }, {}],
    ["met", "an edge was taken", { name: "x", met: { edge: "booking-bye" } }, {}],
    ["met", "the variable has a value", { name: "x", met: { variable: "callback_number" } }, {}],
    ["missed", "the variable is false", { name: "x", met: { variable: "booked" } }, { extracted: { booked: false } }],
    [
      "missed",
      "the variable says that it is unknown",
      { name: "x", met: { variable: "patient_name" } },
      { extracted: { patient_name: "Not provided" } },
    ],
    ["inconclusive", "the record has no variables", { name: "x", met: { variable: "booked" } }, { extracted: null }],
    ["inconclusive", "no model can answer its question", { name: "x", met: { question: "Happy?" } }, {}],
  ])("is %s when %s", async (expected, _, goal, changes) => {
    expect(await outcome(goal, read(changes))).toBe(expected);
  });

  it("cannot be told from a transcript that has no place for tools", async () => {
    const { calls } = await readCalls([fileOf("call.txt", "User: A visit, please.\nAgent: Which day?")], CLINIC, tools);
    expect(await outcome({ name: "x", met: BOOKED.met }, calls[0])).toBe("inconclusive");
  });

  it("is not missed where a provider's outage cut the call short", async () => {
    const call = read({ turns: whole.turns.slice(0, 3) });
    expect(
      await outcome(BOOKED, { ...call, turns: call.turns.with(2, { ...call.turns[2], reply: "", hadOutage: true }) }),
    ).toBe("inconclusive");
  });

  it.each([
    ["met", { answer: "yes", quote: "You are booked" }],
    ["inconclusive", { answer: "yes", quote: "Wonderful service" }],
    ["missed", { answer: "no" }],
    ["inconclusive", { answer: "unsure" }],
    ["inconclusive", { answer: "perhaps" }],
  ])("with a question is %s when the model says %j", async (expected, answer) => {
    const model = scriptedModel([say(JSON.stringify({ answers: [{ question: 0, ...answer }] }))]);
    expect(await outcome({ name: "x", met: { question: "Did they get a time?" } }, read(), model)).toBe(expected);
  });

  it("asks no model where it has no question, or does not apply", async () => {
    const model = scriptedModel([]);
    await goalOutcomes(
      [BOOKED, { name: "x", after: { node: "desk" }, met: { question: "Calm?" } }],
      read(),
      CLINIC,
      model,
    );
    expect(model.requests).toEqual([]);
  });
});

describe("a file of goals", () => {
  it.each([
    [{ name: "x", met: { node: "a" } }, "it is not a list of goals"],
    [[{ name: "x" }], 'goal 1 ("x"): met'],
    [[BOOKED, { name: "y", met: { node: "a", tool: "b" } }], 'goal 2 ("y"): met is not valid (give exactly one of'],
    [[{ ...BOOKED, aftr: {} }], "aftr"],
    [[BOOKED, { ...BOOKED, name: "booked" }], "an earlier goal has the same name"],
    [Array(51).fill(BOOKED), "the limit of 50 goals"],
  ])("gets the place and the cause (%#)", (content, message) => {
    expect(() => readGoals(fileOf("goals.json", content))).toThrow(message);
  });

  it("is either read or refused with a message, however it is damaged", () => {
    const random = seededRandom(7);
    const text = JSON.stringify([BOOKED, { name: "b", met: { variable: "booked" } }]);
    for (let round = 0; round < 500; round++) {
      const at = Math.floor(random() * text.length);
      const damaged =
        text.slice(0, at) +
        ['"', "{", "]", "", "null", ","][Math.floor(random() * 6)] +
        text.slice(at + Math.floor(random() * 12));
      try {
        for (const goal of readGoals(fileOf("goals.json", damaged))) expect(Object.keys(goal.met)).toHaveLength(1);
      } catch (error) {
        expect(error, damaged).toBeInstanceOf(InputError);
      }
    }
  });

  it.each([
    [{ node: "Bookings" }, 'no node "Bookings" that a call can reach. It has "Welcome", "Booking"'],
    [{ tool: "book" }, 'no tool "book". It has "check_slots"'],
    [{ variable: "name" }, 'extracts no variable "name"'],
    [{ edge: "a-b" }, 'no edge "a-b"'],
  ])("may not name %j", (condition, message) => {
    expect(problemWith(condition, CLINIC, tools)).toContain(message);
  });
});

describe("an extracted variable", () => {
  const last = async (changes, known = tools) => {
    const agent = await agentOf(CLINIC, "", known);
    return (await checkCall(agent, read(changes), createJudge(agent.knowledge, null, agent))).findings.at(-1);
  };
  const saying = (caller, extracted = { callback_number: "415-555-0110" }) => ({
    extracted,
    turns: [{ caller, agent: "Thank you.", node: "booking" }, whole.turns[4]],
  });
  const unbooked = [...whole.turns.slice(0, 3), whole.turns[4]];

  it("fails the call's last turn when it claims a booking that no tool made, and blames the node that extracts it", async () => {
    expect(await last({ turns: unbooked, extracted: { booked: true } })).toMatchObject({
      verdict: { failureType: "wrong_extraction", subject: "booked" },
      blame: { cause: { node: "booking" } },
    });
  });

  it.each([
    ["the booking was made", {}],
    [
      "it is a date or a reference",
      saying("It is 415-555-0110.", { callback_date: "2027-01-08", cancellation_number: "88120455" }),
    ],
    ["the caller turns down another number", saying("It is 415-555-0110. No, not 415-555-0100.")],
    ["the caller adds a second number", saying("It is 415-555-0110. Sorry, work is 415-555-0100.")],
    [
      "the caller goes back to it",
      saying("It is 415-555-0110. No wait, 415-555-0100. Sorry, the first one was right."),
    ],
    ["it says that none was", { turns: unbooked, extracted: { booked: false } }],
    ["it is about what the caller had done before", { turns: unbooked, extracted: { already_booked: true } }],
    ["the number is written in another way", { extracted: { callback_number: "+1 (415) 555 0110" } }],
    [
      "the number is the line's own",
      { context: { caller_number: "+14155550177" }, extracted: { phone: "4155550177" } },
    ],
  ])("passes when %s", async (_, changes) => {
    expect((await last(changes)).verdict.outcome).toBe("pass");
  });

  it.each([
    ["the caller took that number back", saying("It is 415-555-0110. No wait, 415-555-0100.")],
    ["it denies a booking that was made", { extracted: { booked: false } }],
    [
      "the booking failed and only another tool worked",
      {
        extracted: { booked: true },
        turns: whole.turns.with(3, {
          caller: "Ash.",
          agent: "Sorry.",
          node: "booking",
          tools: [
            { name: "book_visit", result: { error: "full" } },
            { name: "send_text", result: {} },
          ],
        }),
      },
    ],
  ])("fails when %s", async (_, changes) => {
    expect((await last(changes)).verdict.failureType).toBe("wrong_extraction");
  });

  it("passes when the agent has no tool to book with, and books through that variable", async () => {
    expect((await last({ turns: unbooked, extracted: { booked: true } }, [])).verdict.outcome).toBe("pass");
  });
});
