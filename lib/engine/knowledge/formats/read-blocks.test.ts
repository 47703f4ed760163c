import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { LIMITS } from "@/lib/base/limits";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import {
  excelFile,
  factsIn,
  pdfFile,
  printedRows,
  textFile,
  wordFile,
  wordParagraph,
  wordTable,
} from "@/test/fixtures/documents";

const HEADER = ["Service", "Sedan", "SUV"];
const BODY = [
  ["Oil change", "$49.50", "$59"],
  ["Brake pads", "$285", "$1,325"],
];
const ROWS = [HEADER, ...BODY];
const joined = (rows, mark) => rows.map((row) => row.join(mark)).join("\n");
const records = BODY.map((row) => Object.fromEntries(row.map((cell, index) => [HEADER[index], cell])));

describe("the same price list", () => {
  it.each([
    [
      "Markdown",
      "line 6",
      () =>
        textFile(
          "a.md",
          `# Repairs\n\n${joined([HEADER, ["-", "-", "-"].map((dash) => dash.repeat(3)), ...BODY], " | ")}`,
        ),
    ],
    ["CSV", "row 4", () => textFile("a.CSV", `Repairs\n"${joined(ROWS, '","').replaceAll("\n", '"\r\n"')}"`)],
    ["TSV", "row 4", () => textFile("a.tsv", `Repairs\n${joined(ROWS, "\t")}`)],
    ["Excel", "sheet Repairs, row 3", () => excelFile({ name: "Repairs", rows: ROWS })],
    ["JSON", "$.Repairs[1]", () => textFile("a.json", JSON.stringify({ Repairs: records }))],
    [
      "HTML",
      "line 4",
      () =>
        textFile(
          "a.html",
          `<h1>Repairs</h1><table>${ROWS.map((row) => `\n<tr><td>${row.join("<td>")}`).join("")}</table>`,
        ),
    ],
    ["Word", "table 1, row 3", () => wordFile(wordParagraph("Repairs", "Heading1") + wordTable(ROWS))],
    [
      "PDF",
      "page 2",
      () => pdfFile([["Repairs", 50, 60, 18], ...printedRows(ROWS.slice(0, 2), 90)], printedRows(ROWS.slice(2), 60)),
    ],
  ])("gives the same facts as %s, citing %s", async (_, place, make) => {
    expect(await factsIn(make())).toEqual([
      "Oil change | Sedan | 49.5",
      "Oil change | SUV | 59",
      "Brake pads | Sedan | 285",
      "Brake pads | SUV | 1325",
    ]);
    const { facts } = await readKnowledge([await make()]);
    expect(facts.at(-1)).toMatchObject({ section: ["Repairs"], value: { kind: "amount" }, citation: { place } });
  });
});

describe("a file that cannot be read", () => {
  const compound = (stream) => Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(stream, "utf16le")]);
  const cut = (file) => ({ ...file, bytes: file.bytes.slice(0, file.bytes.length / 2) });
  const lock = `/Filter/Standard/V 1/R 2/P -4/O<${"11".repeat(32)}>/U<${"22".repeat(32)}>`;
  const locked = `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\ntrailer<</Root 1 0 R/ID[<00><00>]/Encrypt<<${lock}>>>>`;

  it.each([
    ["save it as .xlsx", () => textFile("a.xls", "old")],
    ["save it as .docx", () => textFile("a.DOC", "old")],
    ["Use one of .md", () => textFile("a.pages", "other")],
    ["old Excel format", () => ({ name: "a.xlsx", bytes: compound("Workbook") })],
    ["a.docx: it is protected by a password", () => ({ name: "a.docx", bytes: compound("EncryptedPackage") })],
    ["a.pdf: it is protected by a password", () => textFile("a.pdf", locked)],
    ["probably a scan", () => pdfFile([], [])],
    ["prices.xlsx: it is damaged", async () => cut(await excelFile({ name: "A", rows: ROWS }))],
    ["prices.docx: it is damaged", () => cut(wordFile(wordTable(ROWS)))],
    ["prices.pdf: it is damaged", async () => cut(await pdfFile(printedRows(ROWS, 60)))],
    ["not saved by Excel", () => ({ ...wordFile(wordTable(ROWS)), name: "a.xlsx" })],
    ["a.json, line 2", () => textFile("a.json", '{"a":\n oops}')],
    ["row 2: a quotation mark", () => textFile("a.csv", 'Service,Price\n"Oil change,$49\nTowing,$75')],
    ["row 3: it has 3 cells under 2 headings", () => textFile("a.csv", "Service,Price\nTowing,$75\nEngine,$1,249")],
    ["nests deeper", () => textFile("a.html", "<div>".repeat(LIMITS.htmlNesting + 1))],
    ["limit of 1,000,000 cells", () => textFile("a.csv", ",".repeat(LIMITS.tableCells))],
    [
      "unpacks to more than",
      () => ({
        name: "a.xlsx",
        bytes: zipSync({ "a.xml": new Uint8Array(LIMITS.unpackedBytes.Excel + 1) }, { level: 1 }),
      }),
    ],
  ])(
    "says: %s",
    async (cause, make) => {
      await expect(factsIn(make())).rejects.toMatchObject({
        name: "InputError",
        message: expect.stringContaining(cause),
      });
    },
    30_000,
  );
});
