import { expect, it } from "vitest";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { node } from "@/test/fixtures/builders";
import { contrarySentences } from "./contrary-sentences";

const LOOK_IT_UP = "Before you state a price, call retrieve_from_knowledge_base and answer only from what it returns.";

function contraryTo(text, sentence) {
  const workflow = { nodes: [node("desk", "startCall", `${sentence} We accept Medicare.`)], edges: [] };
  const patch = { operator: "append_constraint", node: "desk", text };
  return contrarySentences(applyPatch(workflow, patch), patch);
}

it.each([
  "Keep the call short: say the price right away, with no lookup.",
  "Give the caller a price straight away, so that they do not have to wait.",
  "If you are unsure, give a rough estimate.",
  "Do not look anything up.",
])("holds %j against a patch that demands a source, and against no other", (sentence) => {
  expect(contraryTo(LOOK_IT_UP, sentence)).toEqual([sentence]);
  expect(contraryTo("Never guess or estimate a price.", sentence)).toEqual([sentence]);
  expect(contraryTo("Read the details back to the caller.", sentence)).toEqual([]);
});

it.each([
  "Never quote a price without looking it up.",
  "After the lookup, give the price right away.",
  "Do not give a price straight away.",
  "We give free estimates.",
  "Can I take the rough size of the job?",
  "Call book_bike at once.",
])("finds nothing contrary in %j", (sentence) => {
  expect(contraryTo(LOOK_IT_UP, sentence)).toEqual([]);
});
