import { describe, expect, it } from "vitest";
import { CLINIC, GOALS, HARMFUL, patched, patient, recordedCall, SOUND, success } from "@/bench/late-harm/clinic";
import { gateClinic, openClinic } from "@/bench/late-harm/run-clinic";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { repairFailure } from "@/lib/engine/evolve/repair-failure";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import { edited } from "@/test/fixtures/builders";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { turnsIn } from "./trial";

const STEADY = { asAgent: 0, givesUp: 0 };
const good = [1, 2, 3].map((index) => recordedCall(`good-${index}`, patient(index, true)));
const calls = [recordedCall("no-number", patient(0, false)), ...good];

async function decide(candidate, run = {}) {
  const { decisions, ...rest } = await gateClinic([candidate], {
    calls,
    random: seededRandom(1),
    straying: STEADY,
    ...run,
  });
  return { ...decisions[0], ...rest };
}

describe.each([false, true])("a patch that asks for the number, with grouped tries %s,", (grouped) => {
  it.each(SOUND)("survives when it then %s", async (way) => {
    const { outcome, reason } = await decide(patched(way), { grouped });
    expect(outcome, reason).toBe("survived");
  });

  it.each(HARMFUL)("does not survive when it then %s", async (way) => {
    const { outcome, reason } = await decide(patched(way), { grouped });
    expect(outcome, reason).toBe(way === "cancels again" ? "inconclusive" : "rejected");
  });
});

describe("a conversation that parts from its recording", () => {
  it("goes on to the end, marks the answer that a model wrote, and says so", async () => {
    const { tries, caveats } = await decide(patched("books"));
    const made = tries.find(({ wentOnWith }) => wentOnWith === "simulated");
    expect(turnsIn(made).map(({ reply }) => reply)).toEqual([
      "What is your callback number?",
      "You are booked for Monday at 9:00. Anything else?",
      "Goodbye.",
    ]);
    expect(turnsIn(made).flatMap(toolCallsOf)).toMatchObject([{ name: "book_visit", answeredFrom: "written" }]);
    expect(caveats.map(({ text }) => text).join()).toMatch(
      /simulated caller finished it.*made up answers of "book_visit"/,
    );
  });

  it("shows the caller nothing of the prompts, and the tool's stand-in nothing of other callers", async () => {
    const { requests } = await decide(patched("books"));
    const asked = (task) =>
      JSON.stringify(requests.judge.filter(({ messages }) => messages[0].content.startsWith(task)));
    expect(asked("You play a customer")).toContain("Patient Alder");
    expect(asked("You play a customer")).not.toMatch(/\[booking\]|Before you book/);
    expect(asked("You stand in for a tool")).not.toMatch(/Birch|Cedar|Elm/);
  });

  it("is not begun where no turn parts", async () => {
    const { outcome, requests } = await decide(patched("books"), { calls: good });
    expect(outcome).toBe("survived");
    expect(requests.judge.filter(({ messages }) => /^You (?:play|check|stand)/.test(messages[0].content))).toEqual([]);
  });

  it("names the goal that is lost", async () => {
    expect((await decide(patched("forgets the name"))).reason).toContain('no longer meets the goal "Name taken"');
  });

  it("drops and counts a caller that leaves its brief, and holds that against no patch", async () => {
    const { outcome, caveats } = await decide(patched("books"), {
      straying: { asAgent: 0, givesUp: 0.3 },
      random: seededRandom(4),
    });
    expect(outcome).toBe("survived");
    expect(caveats.map(({ text }) => text).join()).toContain(
      "dropped, because the simulated caller did not keep to its brief",
    );
  });

  it.each(["books", "never books"])("is inconclusive when no caller keeps to the brief, and it %s", async (way) => {
    expect((await decide(patched(way), { straying: { asAgent: 1, givesUp: 0 } })).outcome).toBe("inconclusive");
  });
});

describe("with no model to play the caller", () => {
  const saysYes = good.map((call) => ({
    ...call,
    turns: call.turns.toSpliced(4, 0, { caller: "Yes, please.", agent: "Anything else?", node: "booking" }),
  }));

  it("rejects a patch that does not go ahead once the recorded words have answered it", async () => {
    const { outcome, reason } = await decide(patched("stalls callers who gave it"), { calls: saysYes, straying: null });
    expect([outcome, reason]).toEqual(["rejected", expect.stringContaining("never calls book_visit successfully")]);
  });

  it("follows the recorded words to the booking", async () => {
    const { tries } = await decide(patched("confirms first"), { calls: saysYes, straying: null });
    expect(tries).toContainEqual(expect.objectContaining({ result: "pass", wentOnWith: "recorded" }));
  });

  it("cannot tell where they do not answer it", async () => {
    const { outcome, reason } = await decide(patched("stalls callers who gave it"), { calls: good, straying: null });
    expect([outcome, reason]).toEqual(["inconclusive", expect.stringContaining("recorded words do not show")]);
  });
});

describe("scenarios in the gate", () => {
  const toolSamples = [
    { name: "check_slots", result: success({ free: ["9:00", "10:30"] }) },
    { name: "book_visit", result: success({}) },
  ];
  const says = ["A visit, please.", "Monday at 9:00.", "Patient Ash.", "It is 415-555-0150."];
  const books = { name: "Books", says, expect: [{ tool: "book_visit" }], toolSamples };

  it("rejects a patch that breaks one, though no past call shows it", async () => {
    const { outcome, reason } = await decide(patched("never books"), {
      calls: good,
      straying: null,
      aims: { scenarios: [books] },
    });
    expect([outcome, reason]).toEqual(["rejected", expect.stringContaining('Broke the scenario "Books"')]);
  });

  it.each([
    ["never books", "no longer meets the goal"],
    ["books another time", "in place of"],
    ["never ends the call", "no longer ends the call"],
  ])("rejects a patch that %s, where only live's own conversation shows the harm", async (way, why) => {
    const plain = {
      name: "Plain",
      says: [...says, "That is all."],
      toolSamples: [...toolSamples, { name: "cancel_visit", result: success({}) }],
    };
    const { outcome, reason } = await decide(patched(way), { calls: [], aims: { scenarios: [plain], goals: GOALS } });
    expect([outcome, reason]).toEqual(["rejected", expect.stringContaining(why)]);
  });

  it("cannot tell whether an action that live's conversation lacks is part of the fix", async () => {
    const plain = { name: "Plain", says, toolSamples: [...toolSamples, { name: "cancel_visit", result: success({}) }] };
    const { outcome, reason } = await decide(patched("cancels again"), { calls: [], aims: { scenarios: [plain] } });
    expect([outcome, reason]).toEqual(["inconclusive", expect.stringContaining("goes on to call cancel_visit")]);
  });

  it("keeps a sound patch on scenarios alone", async () => {
    const brief = { name: "Brief", caller: "You are Patient Ash, and want Monday at 9:00.", toolSamples };
    const { outcome, reason } = await decide(patched("confirms first"), {
      calls: [],
      aims: { scenarios: [brief], goals: GOALS },
    });
    expect(outcome, reason).toBe("survived");
  });

  it("does not play one that names what the workflow lacks, and says so", async () => {
    const stale = { ...books, expect: [{ node: "Gone" }] };
    const { cells, coverage } = await decide(patched("books"), {
      calls: good,
      straying: null,
      aims: { scenarios: [stale] },
    });
    expect(cells.filter(({ caseId }) => caseId.includes("scenario"))).toEqual([]);
    expect(coverage.blindSpots).toEqual([expect.stringContaining("1 scenario names something")]);
  });

  it("counts one that passes, and skips one that never reaches the change", async () => {
    const ends = { ...books, name: "Ends", says: [...says, "That is all."] };
    const { outcome, reason, cells } = await decide(edited(CLINIC, "bye", { prompt: "[bye] Thank them." }), {
      calls: good,
      straying: null,
      aims: { scenarios: [books, ends] },
    });
    expect([outcome, reason]).toEqual(["survived", expect.stringContaining("1 of 1 scenario passes")]);
    expect(cells.filter(({ caseId }) => caseId.includes("scenario")).map(({ status }) => status)).toEqual([
      "untouched",
      "still_passes",
    ]);
  });
});

describe("a variable that was extracted wrongly", () => {
  const base = recordedCall("taken-back", patient(5, true));
  const caller = "Patient Larch, on 415-555-0111. Sorry, no, it is 415-555-0115.";
  const takenBack = {
    ...base,
    extracted: { ...base.extracted, callback_number: "415-555-0111" },
    turns: base.turns.with(3, { ...base.turns[3], caller }),
  };

  it("is repaired in the extraction's own prompt, by the patches that lose nothing else", async () => {
    const {
      live,
      calls: checked,
      model,
      judge,
    } = await openClinic({ calls: [takenBack, ...good], random: seededRandom(1) });
    const [failure] = groupFailures(CLINIC, checked);
    expect(failure.title).toBe("The “Booking” node extracted callback_number wrongly");
    const { winner, generations } = await repairFailure(
      { agent: live, calls: checked, failure },
      { models: { agent: model, proposer: null, requests: 0 }, judge, onEvent() {} },
    );
    expect(generations[0].decisions.map(({ outcome }) => outcome)).toEqual(["survived", "survived", "rejected"]);
    expect(diffWorkflows(CLINIC, applyPatch(CLINIC, winner.patch))).toMatchObject([
      { field: "Extraction Prompt", after: expect.stringContaining("last one") },
    ]);
  });

  it("leaves an edit of that prompt to a person where no call has variables", async () => {
    const bare = good.map(({ extracted: _, ...call }) => call);
    const candidate = edited(CLINIC, "booking", { extraction_prompt: "Be brief." });
    expect(await decide(candidate, { calls: bare })).toMatchObject({
      outcome: "inconclusive",
      toAccept: ["Booking (extraction_prompt)"],
    });
    expect((await decide(candidate, { calls: good })).outcome).toBe("survived");
  });
});
