import { describe, expect, it } from "vitest";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { excelFile, factsIn, wordFile, wordParagraph } from "@/test/fixtures/documents";

const withCell = (cell) =>
  excelFile({
    name: "Sheet1",
    rows: [
      ["Item", "Detail"],
      ["Wash", null],
    ],
    cells: new Map([["1,1", cell]]),
  });

describe("Excel", () => {
  it.each([
    ['"$"#,##0.00', 1249.5, { kind: "amount", unit: "dollar", readings: [1249.5] }],
    ["#,##0.00\\ [$€-407]", 49, { kind: "amount", unit: "euro", readings: [49] }],
    ["0%", 0.15, { kind: "percentage", readings: [15] }],
    ["d/m/yyyy", 46085, { kind: "date", readings: [304] }],
    ["h:mm", 8.5 / 24, { kind: "time", readings: [510] }],
    ["h:mm AM/PM", 17 / 24, { kind: "time", readings: [1020] }],
    ["[h]:mm", 1.5 / 24, { kind: "duration", readings: [90] }],
    ["General", 1.249, { readings: [1.249] }],
  ])("reads the format %s", async (numFmt, value, expected) => {
    const { facts } = await readKnowledge([await withCell({ value, style: { numFmt } })]);
    expect(facts.map((fact) => fact.value)).toMatchObject([expected]);
  });

  it("reads a formula's result, and names a formula that has none", async () => {
    expect(await factsIn(withCell({ formula: "40+9", formulaResult: 49 }))).toEqual(["Wash | Detail | 49"]);
    await expect(factsIn(withCell({ formula: "40+9" }))).rejects.toThrow("sheet Sheet1, cell B2: the formula's result");
  });

  it("spreads merged cells and leaves out hidden sheets, rows and columns", async () => {
    const rows = [
      ["Service", "Price", null, "Our cost"],
      [null, "Car", "Van"],
      ["Wash", 9, null, 2],
      ["Old", 1, 1],
    ];
    const merges = [0, 2].map((row) => ({ startRow: row, endRow: row, startCol: 1, endCol: 2 }));
    const file = excelFile(
      { name: "Now", rows, merges, columns: [{}, {}, {}, { hidden: true }], rowDefs: new Map([[3, { hidden: true }]]) },
      { name: "Draft", rows: [["Wax", "$5"]], hidden: true },
      { name: "Parts", rows: [["Wiper", "$7"]] },
    );
    expect(await factsIn(file)).toEqual(["Wash | Price Car | 9", "Wash | Price Van | 9", "Wiper |  | 7"]);
  });
});

describe("Word", () => {
  it("reads the styles for a list inside a list", async () => {
    const [outer, inner] = ["List Bullet 2", "List Bullet 3"];
    const lines = [
      ["Cleaning", outer],
      ["Suit: $28", inner],
      ["Pressing", outer],
      ["Suit: $14", inner],
    ];
    const file = wordFile(lines.map((line) => wordParagraph(...line)).join(""), [outer, inner]);
    expect(await factsIn(file)).toEqual(["Cleaning, Suit |  | 28", "Pressing, Suit |  | 14"]);
  });

  it("reads columns made with tabs", async () => {
    const file = wordFile(wordParagraph("Service\tCar\tVan") + wordParagraph("Wash\t\t$9\t$12"));
    expect(await factsIn(file)).toEqual(["Wash | Car | 9", "Wash | Van | 12"]);
  });

  it("leaves out hidden, struck-out and deleted text", async () => {
    const run = (mark, text) => `<w:r><w:rPr>${mark}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
    const old = `${run("<w:vanish/>", "$1 ")}${run("<w:strike/>", "$2 ")}<w:del>${run("", "$3 ")}</w:del>`;
    expect(await factsIn(wordFile(`<w:p>${run("", "Wash: ")}${old}${run("", "$9")}</w:p>`))).toEqual(["Wash |  | 9"]);
  });
});
