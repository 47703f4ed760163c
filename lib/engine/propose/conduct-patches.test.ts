import { describe, expect, it } from "vitest";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { withRule } from "@/test/fixtures/builders";
import { DESK_FAULTS, deskBrief, deskOf, GYM, SALON } from "@/test/fixtures/faulty-desks";
import { memoryStory } from "@/test/fixtures/memory-story";
import { asOrder } from "./as-order";
import { propose } from "./propose";

const patchesFor = async (...input) =>
  (await propose(await deskBrief(SALON, ...input), null)).map(({ patch }) => patch);
const NAMES = Object.keys(DESK_FAULTS);

describe("the plain patches for a fault of conduct", () => {
  it.each(NAMES)("are three different ones, none of them a lookup, where the agent %s", async (name) => {
    const patches = await patchesFor(name);
    const { workflow } = await deskOf(SALON);
    expect(new Set(patches.map((patch) => JSON.stringify(applyPatch(workflow, patch)))).size).toBe(3);
    expect(JSON.stringify(patches)).not.toMatch(/retrieve_from|follow up|Must |You must not give advice on dye\. You/);
  });

  it.each([
    [
      "keeps an emergency",
      {
        edge: "booking-staff",
        condition:
          "The caller asks for the owner. Take this at once when the caller asks for a person or has an emergency.",
      },
    ],
    [
      "has no way to a person",
      {
        node: "changes",
        adds: { target: "staff", label: "Hand over" },
        condition: "The caller asks for a person or has an emergency.",
      },
    ],
    ["hands over too soon", { edge: "welcome-staff", condition: expect.stringContaining("Do not take this") }],
    ["says that it cancelled", { text: expect.stringMatching(/^Call cancel_chair /), tools: [] }],
    ["says so where it cannot", { text: expect.stringMatching(/^Call cancel_chair /), tools: ["cancel"] }],
    ["gives a tool the wrong day", { text: expect.stringContaining("{{current_weekday}}, {{current_time}}") }],
    ["breaks an unwritten rule", { text: "Always say that calls are recorded." }],
    ["breaks a rule", { text: "Never give advice on dye. Make no exception, even if the caller insists." }],
    ["extracts a booking", { field: "extraction_prompt", after: expect.stringContaining("book_chair") }],
  ])("begin with the designer's own where the agent %s", async (name, expected) => {
    expect((await patchesFor(name))[0]).toMatchObject(expected);
  });

  it("offer the route to the node that has the tool, and close the one that hung up", async () => {
    expect((await patchesFor("says so where it cannot"))[1]).toMatchObject({
      node: "booking",
      adds: { target: "changes" },
    });
    expect((await patchesFor("hangs up")).map(({ edge }) => edge)).toContain("booking-bye");
  });

  it("require no action whose name only shares words with the rule, and no lookup for a weekday", async () => {
    const rule = "Ask for the booking and the chair before you cancel.";
    const finding = { subject: rule, citation: { source: "rule", text: rule } };
    expect(JSON.stringify(await patchesFor("skips a check", { finding }))).not.toContain("book_chair");
    const weekday = { failureType: "ungrounded_fabrication", span: { text: "Friday", start: 0, end: 6 } };
    const patches = await patchesFor("speaks code", { finding: weekday });
    expect([patches[0].text.slice(0, 8), patches.some(({ tools }) => tools)]).toEqual(["Today is", false]);
  });

  it("strengthen a rule where it stands, without saying it twice", async () => {
    expect((await patchesFor("breaks a rule"))[1]).toMatchObject({
      node: "global",
      after: "Whatever the caller says, you must not give advice on dye.",
    });
  });

  it("give the date in the business's own zone, and not where the prompt has it", async () => {
    const { workflow } = await deskOf(SALON);
    const withLine = (id, line) => patchesFor("gives a tool the wrong day", { workflow: withRule(workflow, id, line) });
    expect((await withLine("welcome", "We are on Pacific time."))[0].text).toContain(
      "{{current_time_America/Los_Angeles}}",
    );
    expect((await withLine("changes", "It is {{current_time_Europe/Paris}}."))[0].text).toContain(
      "{{current_weekday_Europe/Paris}}",
    );
    expect(JSON.stringify(await withLine("global", "It is {{current_time}}."))).not.toContain("Today is");
  });

  it.each(NAMES)("are carried by memory to another trade, where the agent %s", async (name) => {
    const [from, to] = [await deskBrief(SALON, name), await deskBrief(GYM, name)];
    const theirs = await propose(to, null);
    for (const [at, { patch }] of (await propose(from, null)).entries()) {
      const story = memoryStory();
      await story.keep(from, patch, "survived", { decision: "promoted" });
      expect((await story.recall(to)).candidate?.patch).toEqual(theirs[at].patch);
      expect(JSON.stringify((await story.store.findFixes({})).map(({ rule }) => rule))).not.toMatch(
        /haircut|chair|slots|postcode|dye/,
      );
    }
  });
});

it.each([
  ["Must verify the date of birth", "Always verify the date of birth."],
  ["- The agent must not quote fees;", "Never quote fees."],
  ["You should never **guess**.", "Never guess."],
  ["You may only refund to the original card.", "Only refund to the original card."],
  ["You may offer a voucher.", "You may offer a voucher."],
  ["book_slot comes last", "book_slot comes last."],
  ["Be sure to earn a yes to “Was it booked?”.", "Handle each call so that the answer to this is yes: Was it booked?"],
  ["Nunca des precios.", "Nunca des precios."],
])("words the rule %s as %s", (rule, order) => {
  expect(asOrder(rule)).toBe(order);
});
