import { describe, expect, it } from "vitest";
import { InputError } from "@/lib/base/input-error";
import { knowledgeOf } from "@/test/harness/judging";
import { findDisagreements } from "./disagreements";
import { readKnowledge } from "./read-knowledge";

describe("readKnowledge", () => {
  it.each([
    "Oil change ..... $49",
    "Oil change - $49",
    "Oil change: 49 USD",
    "Oil change $49",
    "Oil change 49.00",
    "* **Oil change** — $49",
    "1. Oil change = $49",
    "Oil change\t$49\nWipers\t$19",
    "Oil change     $49\r\nWipers         $19\r\n",
    "| Service | Price (USD) |\n|-|-|\n| Oil change | 49 |",
    "| SKU | Service | Price |\n|-|-|-|\n| OC-1 | Oil change | 49 |",
    "## Oil change\n- Price: $49",
    "# Prices\nOil change: 49",
    "### Oil change\n\n$49/visit",
    "# Price list\n## Engine\n| Service | Stock | Sedan |\n|-|-|-|\n| Oil change | 4 | 49 |",
  ])("reads the price in %j", async (text) => {
    const fact = (await knowledgeOf(text)).facts.find(({ value }) => value.kind === "amount");
    expect(fact).toMatchObject({ subject: "Oil change", labelled: true, value: { kind: "amount", readings: [49] } });
  });

  it("keeps a cell's headings, section and place", async () => {
    const { facts, search } = await knowledgeOf(
      "# Shop\n\n## Brakes\n\n| Part | Sedan | SUV |\n|-|-|-|\n| Pads | $285 | $340 |\n\n## Tires\nTires are $99.",
    );
    expect(facts[1]).toMatchObject({
      subject: "Pads",
      qualifier: "SUV",
      section: ["Shop", "Brakes"],
      citation: { name: "document-1.md", text: "| Pads | $285 | $340 |", place: "line 7" },
    });
    expect(search("brake pad", 5).map(({ text }) => text)).toEqual([
      "Shop > Brakes\nPart: Pads; Sedan: $285; SUV: $340",
    ]);
  });

  it("splits a long section into short passages that lose no row", async () => {
    const rows = Array.from({ length: 200 }, (_, row) => `Part ${row}: $${row + 1}`);
    const [{ passages }] = (await knowledgeOf(`# Parts\n${rows.join("\n")}`)).documents;
    expect(passages.every(({ text }) => text.length < 500 && text.startsWith("Parts\n"))).toBe(true);
    expect(passages.flatMap(({ text }) => text.split("\n").slice(1))).toEqual(rows);
  });

  it("reads a length of time, a sentence and a blank name in a table", async () => {
    const { facts } = await knowledgeOf(
      "| Service | Duration | Price |\n|-|-|-|\n| Wash | 1:30 | $9 |\n| | | $50 |\n| Tow | | We charge $75 within town. |",
    );
    expect(facts).toMatchObject([
      { subject: "Wash", value: { kind: "duration", readings: [90] } },
      { subject: "Wash" },
      { subject: "" },
      { labelled: false, value: { text: "$75" } },
    ]);
  });

  it("keeps the first value of a line of specifications", async () => {
    const { facts } = await knowledgeOf("Height: 13.7 m; outreach: 7.5 m");
    expect(facts.map(({ value }) => value.text)).toEqual(["13.7 m", "7.5 m"]);
  });

  it("is empty with no files", async () => {
    const knowledge = await readKnowledge([]);
    expect([knowledge.documents, knowledge.facts, knowledge.search("price", 3)]).toEqual([[], [], []]);
  });

  it.each([
    ["prices.md", " \n"],
    ["prices.exe", "Oil change: $49"],
  ])("refuses %s holding %j", async (name, text) => {
    const reading = readKnowledge([{ name, bytes: Buffer.from(text) }]);
    await expect(reading).rejects.toThrow(InputError);
    await expect(reading).rejects.toThrow(name);
  });
});

describe("findDisagreements", () => {
  const found = async (...texts) =>
    findDisagreements(await knowledgeOf(...texts)).map(({ first, second }) => [first.value.text, second.value.text]);

  it("finds one thing with two values, however each is laid out", async () => {
    const table = "| Service | Price |\n|-|-|\n| Oil change | $49 |\n| Wipers | $19 |";
    expect(await found(table, "Oil changes cost $55. Wipers are 19 dollars.")).toEqual([["$49", "$55"]]);
  });

  it("leaves apart other columns, other sections and one document's own rows", async () => {
    expect(await found("Oil change: $49\nOil change: $59", "Oil change (SUV): $65")).toEqual([]);
    expect(await found("# Spay\nCat: $220\n# Neuter\nCat: $140", "# Neuter\nCat: $150\n# Dental\nCat: $300")).toEqual([
      ["$140", "$150"],
    ]);
  });
});
