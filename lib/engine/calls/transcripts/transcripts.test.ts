import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { CALL_EXTENSIONS, CALL_FORMS } from "@/lib/engine/calls/call-forms";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { fileOf } from "@/test/fixtures/builders";
import { BIKE_SHOP } from "@/test/fixtures/scripted-shop";

const read = (content, name = "calls") => readCalls([fileOf(name, content)], BIKE_SHOP, []);
const outline = ({ turns }) => turns.map(({ caller, reply }) => [caller, reply]);
const outlines = async (content) => (await read(content)).calls.map(outline);
const jsonLines = (values) => values.map((value) => JSON.stringify(value)).join("\n");
const TURN = { caller: "How much?", agent: "It is $9." };
const MESSAGES = [
  { role: "user", content: "How much?" },
  { role: "assistant", content: "It is $9." },
];
const ONE = [["How much?", "It is $9."]];

it.each(CALL_FORMS)("reads the example of $name", async ({ file, example }) => {
  const { calls, problems } = await read(example, file);
  expect(CALL_EXTENSIONS.some((extension) => file.endsWith(extension))).toBe(true);
  expect([problems, calls.map((call) => outline(call).at(-1))]).toEqual([
    [],
    [["How much is a check-up?", "It is $80."]],
  ]);
});

it("reads the same call from every form, whatever the speakers are named", async () => {
  const words = fc.array(fc.constantFrom("It is $1,249.", 'Say "hi";', "at 9:30", "café", "[noise]"), {
    minLength: 1,
    maxLength: 4,
  });
  const line = words.map((some) => some.join(" "));
  const setting = fc.record({
    turns: fc.array(fc.tuple(line, line), { minLength: 1, maxLength: 4 }),
    user: fc.constantFrom("user", "Customer", "CALLER"),
    bot: fc.constantFrom("assistant", "Bot", "agent"),
    stamp: fc.constantFrom("", "[2026-12-01T10:00:00.123+00:00] ", "[00:12] ", "10:00:05 ", "(9:05 AM) - "),
    delimiter: fc.constantFrom(",", ";", "\t"),
  });
  const property = fc.asyncProperty(setting, async ({ turns, user, bot, stamp, delimiter }) => {
    const said = turns.flatMap(([asked, reply]) => [
      [user, asked],
      [bot, reply],
    ]);
    const messages = said.map(([role, content]) => ({ role, content }));
    const text = said.map(([who, what]) => `${stamp}${who}: ${what}`).join("\r\n");
    const forms = [
      text,
      Papa.unparse([["Call ID", "Speaker", "Text"], ...said.map((row) => [7, ...row])], { delimiter }),
      Papa.unparse(
        [
          ["id", "transcript"],
          [7, text],
        ],
        { delimiter },
      ),
      Papa.unparse([["call", user, bot], ...turns.map((turn) => [7, ...turn])], { delimiter }),
      JSON.stringify(messages, null, 2),
      jsonLines(messages),
      jsonLines([{ messages }]),
      jsonLines([{ turns: turns.map(([asked, reply]) => ({ [user]: asked, [bot]: reply })) }]),
    ];
    for (const form of forms) expect(await outlines(form), form).toEqual([turns]);
  });
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

describe("a file", () => {
  it.each([
    [
      "with a heading and wrapped lines",
      "Transcript\nDate: 1 Dec 2026\n\nUser: How\nmuch?\nAgent:\nIt is\nPrice: $9.",
      [[["How\nmuch?", "It is\nPrice: $9."]]],
    ],
    [
      "with two calls of text",
      "Call 1\nUser: How much?\nBot: It is $9.\n\nCall 2\nUser: How much?\nBot: It is $9.",
      [ONE, ONE],
    ],
    ["in which each side speaks twice", "User: How\nUser: much?\nAgent: It is\nAgent: $9.", [ONE]],
    ["in which the caller has the last word", { turns: [TURN, { caller: "Bye." }] }, [[...ONE, ["Bye.", ""]]]],
    [
      "with the rows of two calls mixed",
      "call_id,role,message\n1,user,How much?\n2,user,How much?\n1,bot,It is $9.\n2,bot,It is $9.",
      [ONE, ONE],
    ],
    ["whose ids number the rows", "id,speaker,text\n1,user,How much?\n2,agent,It is $9.", [ONE]],
    [
      "with the newest row first",
      "time,speaker,text\n2026-12-01 10:00:05,agent,It is $9.\n2026-12-01 10:00:00,user,How much?",
      [ONE],
    ],
    [
      "with a comma in its last column",
      "speaker,text\nuser,How much?\nagent,It is $1,249.",
      [[["How much?", "It is $1,249."]]],
    ],
    ["with a list of messages on each line", jsonLines([MESSAGES, MESSAGES.slice(1)]), [ONE, [[null, "It is $9."]]]],
  ])("is read %s", async (_, content, calls) => {
    expect(await outlines(content)).toEqual(calls);
  });

  it.each([
    ["User: Hello?\nUser: Anyone?", "calls: it holds no reply of the agent"],
    [{ id: 1, turns: [] }, "it holds no reply"],
    ["Visitor: How much?\nAgent: It is $9.\nVisitor: Thanks.", 'who "Visitor" is'],
    ["speaker,text\nvisitor,How much?\nagent,It is $9.", 'row 2: it is not clear who "visitor" is'],
    [{ turns: [{ question: "How much?", agent: "It is $9." }] }, 'who "question" is'],
    ["Item,Price\nWash,$9", 'lines such as "User: …"'],
    [{ startedAt: "01/12/2026 10:00", turns: [TURN] }, "could have its day or its month first"],
    [{ startedAt: "2026-13-45", turns: [TURN] }, 'the time "2026-13-45" cannot be read'],
  ])("is refused when it holds %j", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

it("gives each of OpenAI's tool calls its own result", async () => {
  const request = (id) => ({ id, type: "function", function: { name: `get_${id}`, arguments: '{"n": 1}' } });
  const { calls } = await read([
    { role: "system", content: "Be brief." },
    { role: "user", content: [{ type: "text", text: "How much?" }] },
    { role: "assistant", content: null, tool_calls: [request("a"), request("b")] },
    { role: "tool", tool_call_id: "b", content: '{"price": 2}' },
    { role: "tool", tool_call_id: "a", content: '{"price": 9}' },
    MESSAGES[1],
  ]);
  expect(calls.map(outline)).toEqual([ONE]);
  expect(toolCallsOf(calls[0].turns[0])).toMatchObject([
    { name: "get_a", arguments: '{"n": 1}', result: '{"price": 9}' },
    { name: "get_b", result: '{"price": 2}' },
  ]);
});

it("gives a call with no id the same one in any file, and another call another", async () => {
  const idIn = async (content, name) => (await read(content, name)).calls[0].id;
  const id = await idIn({ turns: [TURN] }, "a.json");
  expect(await idIn("User: How much?\nAgent: It is $9.", "b.txt")).toBe(id);
  expect(await idIn({ turns: [{ ...TURN, agent: "It is $8." }] }, "a.json")).not.toBe(id);
});

it.each([
  ["2026-12-25 15:00:00", "2026-12-25T15:00:00Z"],
  ["2026-12-25T15:00", "2026-12-25T15:00:00Z"],
  ["2026-12-25 15:00:00.5+01", "2026-12-25T15:00:00+01:00"],
  ["2026/12/25 15:00 UTC", "2026-12-25T15:00:00Z"],
  ["25.12.2026 15:00", "2026-12-25T15:00:00Z"],
  ["25/12/2026 15:00", "2026-12-25T15:00:00Z"],
  ["12/25/26 3:00 PM", "2026-12-25T15:00:00Z"],
  ["December 25th, 2026 at 3:00 pm", "2026-12-25T15:00:00Z"],
  ["Fri, 25 Dec 2026 15:00:00 -0500", "2026-12-25T15:00:00-05:00"],
  ["2026-12-25", "2026-12-25T00:00:00Z"],
  [1798210800, "2026-12-25T15:00:00Z"],
  [1798210800000, "2026-12-25T15:00:00Z"],
])("reads the time %s", async (startedAt, iso) => {
  expect((await read({ startedAt, turns: [TURN] })).calls[0].startedAt).toBe(iso);
});

it("reads the tool calls of OpenAI's Responses API, bare or under a call", async () => {
  const items = MESSAGES.toSpliced(
    1,
    0,
    { type: "reasoning", summary: [] },
    { type: "function_call", call_id: "a", name: "get_price", arguments: '{"item": "bell"}' },
    { type: "function_call_output", call_id: "a", output: '{"price": 9}' },
  );
  for (const content of [items, { messages: items }]) {
    const { calls, problems } = await read(JSON.stringify(content));
    expect([problems, calls.map(outline)]).toEqual([[], [ONE]]);
    expect(toolCallsOf(calls[0].turns[0])).toMatchObject([{ name: "get_price", result: '{"price": 9}' }]);
  }
});
