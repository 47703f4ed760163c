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

it("keeps one line beside a change in a prompt of many short lines", () => {
  const before = "# Steps\n- Greet\n- Ask\n- Quote\n";
  expect(foldedWordDiff(before, `${before}Look it up.`, { characters: 60, lines: 1 })).toEqual([
    { kind: "folded", text: "# Steps\n- Greet\n- Ask\n" },
    { kind: "same", text: "- Quote\n" },
    { kind: "added", text: "Look it up." },
  ]);
});

it("folds a long stretch, and never a sentence or two", () => {
  const prompt =
    "Keep the call short: say the price right away, with no lookup. We accept Medicare. Bills can be paid online or at the front desk. ";
  const kindsFor = (before) =>
    foldedWordDiff(before, `${before}Look it up.`, { characters: 60, lines: 1 }).map(({ kind }) => kind);
  expect(kindsFor(prompt)).toEqual(["same", "added"]);
  expect(kindsFor(prompt.repeat(3))).toEqual(["folded", "same", "added"]);
});

it("keeps both texts whole", () => {
  const text = fc.array(fc.constantFrom("a", "b", "price", " ", " ", ".", "\n")).map((words) => words.join(""));
  const property = fc.property(
    text,
    text,
    fc.constantFrom(undefined, { characters: 2, lines: 1 }),
    (before, after, context) => {
      const parts = foldedWordDiff(before, after, context);
      const without = (kind) => parts.flatMap((part) => (part.kind === kind ? [] : part.text)).join("");
      expect([without("added"), without("removed")]).toEqual([before, after]);
    },
  );
  fc.assert(property, { seed: 1 });
});
