import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { extractionPromptOf } from "@/lib/engine/workflow/extraction";
import { nodeOf } from "@/lib/engine/workflow/graph";
import { edited } from "@/test/fixtures/builders";
import { DESK_FAULTS, deskBrief, deskOf, SALON } from "@/test/fixtures/faulty-desks";
import { WANTS_A_PERSON } from "./brief";
import { countWords, earlierFixes, traceFixes } from "./earlier-fixes";
import { instructionsIn } from "./operators/sentences";
import { propose } from "./propose";

const { workflow: original } = await deskOf(SALON);
const promptOf = (workflow, id) => nodeOf(workflow, id).data.prompt;

/** Promotes the chosen patch of each repair in turn. A file has no `record` of the earlier ones. */
async function afterRepairs(repairs, record = true) {
  const patches = [];
  let workflow = original;
  for (const [name, choice = 0, finding] of repairs) {
    const earlier = record ? earlierFixes(patches, workflow) : [];
    const offered = await propose(await deskBrief(SALON, name, { workflow, earlier, finding }), null);
    const { patch } = offered[choice % offered.length] ?? {};
    if (!patch) continue;
    patches.push(patch);
    workflow = applyPatch(workflow, patch);
  }
  return { workflow, patches };
}

describe.each([true, false])("a second fix, with a record of the first: %s", (record) => {
  it("widens its sentence to another tool", async () => {
    const repairs = [["gives a tool the wrong number"], ["gives a tool the wrong number", 0, { subject: SALON.find }]];
    const { workflow } = await afterRepairs(repairs, record);
    expect(promptOf(workflow, "booking").split("\n\n")).toEqual([
      "Book a haircut.",
      expect.stringMatching(/^Before you call book_chair, or find_slots, check each detail/),
    ]);
  });

  it("takes the place of a wording that did not hold", async () => {
    const { workflow, patches } = await afterRepairs([["speaks code"], ["speaks code"]], record);
    expect(patches[1].replaces).toBe(patches[0].text);
    expect(promptOf(workflow, "booking")).toBe(`Book a haircut.\n\n${patches[1].text}`);
  });
});

it("keeps an earlier fix that is about something else", async () => {
  const other = {
    subject: "Never give advice on wigs.",
    citation: { source: "rule", text: "Never give advice on wigs." },
  };
  const { workflow } = await afterRepairs([["breaks a rule"], ["breaks a rule", 0, other], ["speaks code"]]);
  expect(promptOf(workflow, "booking")).toMatch(/advice on dye.*advice on wigs.*meant for the caller/s);
  expect(promptOf(workflow, "booking").match(/Make no exception/g)).toHaveLength(1);
});

it("turns round its own sentence in a condition, and does not contradict it", async () => {
  const workflow = edited(original, "booking-staff", {
    condition: `The caller asks for the owner. Do not take this when ${WANTS_A_PERSON}.`,
  });
  const [{ patch }] = await propose(await deskBrief(SALON, "keeps an emergency", { workflow }), null);
  expect(patch.condition).toBe(`The caller asks for the owner. Take this at once when ${WANTS_A_PERSON}.`);
});

it("never says a sentence twice, keeps the designer's words, and counts what it added", async () => {
  const repair = fc.tuple(fc.constantFrom(...Object.keys(DESK_FAULTS)), fc.nat(2));
  const wordsIn = (node) => countWords(`${node.data.prompt} ${extractionPromptOf(node)}`);
  await fc.assert(
    fc.asyncProperty(fc.array(repair, { minLength: 2, maxLength: 12 }), async (repairs) => {
      const { workflow, patches } = await afterRepairs(repairs);
      const traces = traceFixes(patches, workflow).filter(({ edit }) => !edit.edge);
      for (const node of original.nodes) {
        const now = nodeOf(workflow, node.id);
        const sentences = instructionsIn(now.data.prompt);
        expect(sentences).toEqual([...new Set(sentences)]);
        for (const own of instructionsIn(node.data.prompt)) expect(now.data.prompt).toContain(own.slice(1));
        const added = traces.reduce((sum, trace) => sum + (trace.node === node.id ? trace.words : 0), 0);
        expect(added).toBe(wordsIn(now) - wordsIn(node));
      }
    }),
    { seed: 20, numRuns: 80 },
  );
}, 30_000);
