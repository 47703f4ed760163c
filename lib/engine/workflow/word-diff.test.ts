import fc from "fast-check";
import { expect, it } from "vitest";
import { foldedWordDiff } from "./word-diff";

it("shows a rewritten phrase as one removal and one addition", () => {
  expect(foldedWordDiff("Estimates are free.", "Never guess prices.")).toEqual([
    { kind: "removed", text: "Estimates are free" },
    { kind: "added", text: "Never guess prices" },
    { kind: "same", text: "." },
  ]);
});

it("keeps both texts whole", () => {
  const text = fc.array(fc.constantFrom("a", "b", "price", " ", " ", ".", "\n")).map((words) => words.join(""));
  const property = fc.property(text, text, (before, after) => {
    const parts = foldedWordDiff(before, after);
    const without = (kind) => parts.flatMap((part) => (part.kind === kind ? [] : part.text)).join("");
    expect([without("added"), without("removed")]).toEqual([before, after]);
  });
  fc.assert(property, { seed: 1 });
});
