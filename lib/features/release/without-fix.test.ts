import fc from "fast-check";
import { expect, it } from "vitest";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { edge } from "@/test/fixtures/builders";
import { edited, without } from "@/test/harness/releasing";
import { holdsPatch } from "./holds-patch";
import { withoutFix } from "./without-fix";

const SHOP = shopDefinition({
  prompt: "Greet the caller warmly. A tune-up is $40 at this shop. Then offer a booking.",
});
const [EDGE] = SHOP.edges;
const tool = { operator: "add_tool_requirement", awaitsUpload: [], documents: [], tools: [] };

const PATCHES = [
  { operator: "append_constraint", node: "prices", text: "Never guess a price, and say so ($& $1)." },
  { operator: "append_constraint", node: "prices", text: "Always name the currency of an amount." },
  { ...tool, node: "prices", text: "Look every price up before saying it.", documents: ["doc"] },
  { ...tool, node: "parts", text: "Check the stock before taking an order.", tools: ["stock"] },
  { operator: "rewrite_instruction", node: "prices", before: "$40", after: "$85" },
  { operator: "rewrite_instruction", node: "prices", before: "Greet the caller warmly. ", after: "" },
  { operator: "change_transition", node: "welcome", edge: EDGE.id, condition: "The caller asks about money." },
];

const patched = (patches) => patches.reduce((workflow, patch) => applyPatch(workflow, patch), SHOP);

function takenOut(patches, index, live = patched(patches)) {
  const [before, after] = [patched(patches.slice(0, index)), patched(patches.slice(0, index + 1))];
  return withoutFix(live, { before, after, keepsLookups: [] });
}

it("gives the workflow that the other patches alone would have made", () => {
  const history = fc.shuffledSubarray(PATCHES, { minLength: 1 });
  fc.assert(
    fc.property(history, fc.nat(), (patches, pick) => {
      const index = pick % patches.length;
      const result = takenOut(patches, index);
      expect(result).toEqual(patched(patches.toSpliced(index, 1)));
      expect(patches.map((patch) => holdsPatch(result, patch))).toEqual(patches.map((_, at) => at !== index));
    }),
    { seed: 7, numRuns: 300 },
  );
});

it("refuses when a later change rewrote the fix", () => {
  const reworded = { operator: "rewrite_instruction", node: "prices", before: "Never guess", after: "Do not guess" };
  expect(() => takenOut([PATCHES[0], reworded], 0)).toThrow("cannot be taken out by itself");
});

it("leaves a document that a later fix looks things up in", () => {
  const after = patched([PATCHES[2]]);
  const { nodes } = withoutFix(after, { before: SHOP, after, keepsLookups: ["prices"] });
  expect(nodes.find(({ id }) => id === "prices").data.document_uuids).toEqual(["doc"]);
});

it("undoes all of a fix of several places, one of which is gone, and leaves later work", () => {
  const route = edge("prices", "parts", "Order", "The caller wants a part after all.");
  const wide = edited(patched([PATCHES[4]]), "parts", { prompt: "Take an order. Read it back." });
  const after = { ...edited(wide, "goodbye", { prompt: "Thank them." }), edges: [...SHOP.edges, route] };
  const later = (workflow) => ({
    ...applyPatch(without(workflow, "goodbye"), PATCHES[1]),
    edges: workflow.edges.filter(({ target }) => target !== "goodbye"),
  });
  expect(withoutFix(later(after), { before: SHOP, after, keepsLookups: [] })).toEqual(later(SHOP));
});

it("takes out one of two values that were corrected in one sentence", () => {
  const [before, after, live] = ["$40, a wash $5", "$85, a wash $5", "$85, a wash $9"].map((prices) =>
    shopDefinition({ prompt: `A tune-up is ${prices}.` }),
  );
  expect(withoutFix(live, { before, after, keepsLookups: [] })).toEqual(
    shopDefinition({ prompt: "A tune-up is $40, a wash $9." }),
  );
});
