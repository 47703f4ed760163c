import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { edited } from "@/test/fixtures/builders";
import { BIKE_SHOP } from "@/test/fixtures/scripted-shop";
import { applyPatch, uploadNotice, withUploadedDocuments } from "./apply-patch";
import { diffWorkflows } from "./diff";
import { workflowProblems } from "./validate";
import { foldedWordDiff } from "./word-diff";

const requirement = { operator: "add_tool_requirement", node: "booking", documents: [], tools: [], awaitsUpload: [] };

describe("patches", () => {
  it("change only what their operator owns, keep unknown fields, and leave the original alone", () => {
    const text = fc.oneof(fc.stringMatching(/^[a-z][a-z $&`']{5,20}$/), fc.constant("costs $& or $1"));
    fc.assert(
      fc.property(text, fc.jsonValue(), (words, unknown) => {
        const workflow = { ...edited(BIKE_SHOP, "booking", { unknown }), unknown };
        const untouched = structuredClone(workflow);
        const prompt = "[booking] Book a workshop slot.";
        const expectations = [
          [
            { operator: "append_constraint", node: "booking", text: words },
            "booking",
            { prompt: `${prompt}\n\n${words}` },
          ],
          [
            { ...requirement, text: words, documents: ["doc-1"] },
            "booking",
            { prompt: `${prompt}\n\n${words}`, document_uuids: ["doc-1"] },
          ],
          [
            { operator: "rewrite_instruction", node: "booking", before: "workshop", after: words },
            "booking",
            { prompt: `[booking] Book a ${words} slot.` },
          ],
          [
            { operator: "change_transition", node: "booking", edge: "booking-bye", condition: words },
            "booking-bye",
            { condition: words },
          ],
        ];
        for (const [patch, id, change] of expectations) {
          expect(applyPatch(workflow, patch)).toEqual(edited(workflow, id, change));
          expect(workflowProblems(applyPatch(workflow, patch))).toEqual([]);
        }
        expect(workflow).toEqual(untouched);
      }),
      { seed: 3, numRuns: 50 },
    );
  });

  it("attach no document that Dograh does not have, until its id is given", () => {
    const patch = { ...requirement, text: "Look it up.", awaitsUpload: ["prices.md"] };
    const fieldsOf = (each) => diffWorkflows(BIKE_SHOP, applyPatch(BIKE_SHOP, each)).map(({ field }) => field);
    expect(fieldsOf(patch)).toEqual(["Prompt"]);
    expect(uploadNotice(BIKE_SHOP, patch)).toMatch(/Upload prices.md to Dograh.+Booking/);
    const uploaded = withUploadedDocuments(patch, ["doc-9"]);
    expect([fieldsOf(uploaded), uploadNotice(BIKE_SHOP, uploaded)]).toEqual([["Prompt", "Documents"], null]);
  });

  it("drop the QA summary of the node that they change", () => {
    const workflow = { ...BIKE_SHOP, node_summaries: { booking: "old", pricing: "kept" } };
    expect(applyPatch(workflow, { ...requirement, text: "x" }).node_summaries).toEqual({ pricing: "kept" });
  });
});

describe("word diffs", () => {
  it("join up to both texts, with long unchanged stretches folded", () => {
    const words = fc.array(fc.constantFrom("ab ", "cd ", "\n", "a long unchanged stretch ".repeat(30)), {
      maxLength: 8,
    });
    fc.assert(
      fc.property(words, words, (before, after) => {
        const parts = foldedWordDiff(before.join(""), after.join(""));
        const without = (kind) => parts.flatMap((part) => (part.kind === kind ? [] : part.text)).join("");
        expect([without("added"), without("removed")]).toEqual([before.join(""), after.join("")]);
        expect(parts.filter(({ kind, text }) => kind === "same" && text.length > 500)).toEqual([]);
      }),
      { seed: 4, numRuns: 40 },
    );
  });
});
