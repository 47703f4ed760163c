import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { factsIn, textFile } from "@/test/fixtures/documents";

const csv = (...lines) => textFile("prices.csv", lines.join("\n"));

describe("rows of cells", () => {
  it.each([
    [
      "decimal commas",
      ["Service;Price", "Wash, wax;49,50", "Engine;1.249,50"],
      ["Wash, wax | Price | 49.5", "Engine | Price | 1249.5"],
    ],
    [
      "thousands beside decimal commas",
      ["Service;Price", "Wash;9,5", "Engine;1.499", "Gearbox;1 249,5"],
      ["Wash | Price | 9.5", "Engine | Price | 1499", "Gearbox | Price | 1249.5"],
    ],
    [
      "exponents and wide digits",
      ["Service,Price", "Wash,4.95E+01", "Wax,１９"],
      ["Wash | Price | 49.5", "Wax | Price | 19"],
    ],
    [
      "dates in the order that one of them shows",
      ["Offer,Ends", "Wash,03/04/2026", "Wax,25/12/2026"],
      ["Wash | Ends | 403", "Wax | Ends | 1225"],
    ],
    ["a label as wide as the header", ["Prepared by,Accounts", "", "Service,Price", "Wash,9"], ["Wash | Price | 9"]],
    [
      "words in place of prices",
      ["Service,Car,Van", "Wash,$9,", "", "Towing,By distance,By distance", "Wax,,$19"],
      ["Wash | Car | 9", "Wax | Van | 19"],
    ],
    ["hours below prices", ["Service,Price", "Wash,$9", "", "Monday,8am"], ["Wash | Price | 9", "Monday |  | 480"]],
    ["a declared separator", ["sep=|", "Service|Price", "Wash|$9"], ["Wash | Price | 9"]],
    ["no header", ["Wash,$9", "Wax,$19"], ["Wash |  | 9", "Wax |  | 19"]],
    [
      "a label above the header",
      ["Prepared by,Accounts", "Service,Car,Van", "Wash,$9,$12"],
      ["Wash | Car | 9", "Wash | Van | 12"],
    ],
    [
      "two header lines",
      [",Member,,Guest,", "Class,Am,Pm,Am,Pm", "Yoga,$1,$2,$3,$4"],
      ["Yoga | Member Am | 1", "Yoga | Member Pm | 2", "Yoga | Guest Am | 3", "Yoga | Guest Pm | 4"],
    ],
    ["values as headings", ["Tool,1 day,1 week", "Drill,$20,$80"], ["Drill | 1 day | 20", "Drill | 1 week | 80"]],
    ["a second table", ["Service,Car", "Wash,$9", "", "Part,Each", "Wiper,$5"], ["Wash | Car | 9", "Wiper | Each | 5"]],
    [
      "a row without a price after a gap",
      ["Service,Car", "Wash,$9", "", "Towing,Call us", "Wax,$19"],
      ["Wash | Car | 9", "Wax | Car | 19"],
    ],
    [
      "lists side by side",
      ["Service,Price,,Part,Price", "Wash,$9,,Wiper,$5"],
      ["Wash | Price | 9", "Wiper | Price | 5"],
    ],
  ])("reads %s", async (_, lines, facts) => {
    expect(await factsIn(csv(...lines))).toEqual(facts);
  });

  it("puts rows under their group, but not under an item that has no price", async () => {
    const sections = async (...lines) => (await readKnowledge([csv(...lines)])).facts.map(({ section }) => section);
    expect(await sections("Service,Price", "Brakes,", "Front,$9", "Tires,", "Front,$5")).toEqual([
      ["Brakes"],
      ["Tires"],
    ]);
    expect(await sections("Service,Price", "Wash,$9", "Towing,", "Wax,$5")).toEqual([[], []]);
  });

  it("gives the same facts whatever the separator, title, margin and empty rows", async () => {
    const layout = fc.record({
      prices: fc.array(fc.tuple(fc.integer({ min: 1, max: 999 }), fc.boolean()), { minLength: 1, maxLength: 6 }),
      mark: fc.constantFrom(",", ";", "\t"),
      title: fc.subarray(["Price list", "Corner Garage", ""]),
      margin: fc.subarray([""]),
    });
    const property = fc.asyncProperty(layout, async ({ prices, mark, title, margin }) => {
      const body = prices.flatMap(([price, gap], index) => [...(gap ? [[]] : []), [`Wash ${"UVWXYZ"[index]}`, price]]);
      const rows = [...title.map((text) => [text]), ["Service", "Price"], ...body];
      expect(await factsIn(csv(...rows.map((row) => [...margin, ...row].join(mark))))).toEqual(
        prices.map(([price], index) => `Wash ${"UVWXYZ"[index]} | Price | ${price}`),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
