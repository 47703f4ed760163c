import { expect, it } from "vitest";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { factsIn, pdfFile, printedRows } from "@/test/fixtures/documents";

const HEADER = ["Service", "Car", "Van"];

it("follows a table past a footer and a repeated header, and keeps a price in its column beside a blank", async () => {
  const page = (row, number) => [
    ...printedRows([HEADER, row], 60),
    ["Corner Garage", 50, 760],
    [`Page ${number}`, 500, 760],
  ];
  const file = pdfFile(page(["Wash", "$9", ""], 1), page(["Wax", "", "$20"], 2));
  expect(await factsIn(file)).toEqual(["Wash | Car | 9", "Wax | Van | 20"]);
});

it("joins a name that wraps around its prices", async () => {
  const wrapped = [
    ["Front Brake", 50, 114],
    ["Pads", 50, 126],
    ["$285", 160, 120],
    ["$325", 270, 120],
  ];
  const file = pdfFile([...printedRows([HEADER, ["Wash", "$9", ""], ["Wax", "$19", ""]], 60), ...wrapped]);
  expect((await factsIn(file)).slice(2)).toEqual(["Front Brake Pads | Car | 285", "Front Brake Pads | Van | 325"]);
});

it("gives a centred group's name to each of its columns", async () => {
  const rows = printedRows(
    [
      [...HEADER, "Car", "Van"],
      ["Wash", "$1", "$2", "$3", "$4"],
    ],
    78,
  );
  expect(await factsIn(pdfFile([["Member", 215, 60], ["Guest", 440, 60], ...rows]))).toEqual([
    "Wash | Member Car | 1",
    "Wash | Member Van | 2",
    "Wash | Guest Car | 3",
    "Wash | Guest Van | 4",
  ]);
});

it("reads a page set in two columns one column at a time", async () => {
  const column = (left, lines) => lines.map((line, index) => [line, left, 60 + index * 12]);
  const left = [
    "If you cancel on the day of the visit",
    "and we cannot fill the slot, the fee is",
    "$35 for each missed appointment.",
  ];
  const right = [
    "Parking behind the main building",
    "is open to all of our visitors and costs",
    "$4 for the whole of the afternoon.",
  ];
  const { facts } = await readKnowledge([await pdfFile([...column(50, left), ...column(320, right)])]);
  expect(facts.map(({ citation }) => citation.text)).toEqual([left.join(" "), right.join(" ")]);
});

it("names the pages that hold no text", async () => {
  const text = [["Oil change: $49", 50, 100]];
  const files = [await pdfFile(text, [], text, [["Page 4 of 4", 50, 760]]), await pdfFile(text)];
  const { documents } = await readKnowledge(files);
  expect(documents.map(({ warnings }) => warnings)).toEqual([[expect.stringMatching(/pages 2, 4\..*OCR/)], []]);
});

it("takes merged cells from the rules, however narrow the columns", async () => {
  const level = [
    [45, 50],
    [100, 64],
    [45, 78],
    [45, 92],
    [45, 106],
  ].map(([left, y]) => [left, y, 180, y]);
  const upright = [
    [45, 50],
    [100, 50],
    [124, 64],
    [148, 50],
    [180, 50],
  ].map(([x, top]) => [x, top, x, 106]);
  const text = [
    ["Service", 50, 67],
    ["Member", 105, 60],
    ["Guest", 150, 60],
    ["Car", 105, 74],
    ["Van", 126, 74],
    ["Bus", 150, 74],
    ["Wash", 50, 88],
    ["Wax", 50, 102],
    ...[88, 102].flatMap((top, row) => [105, 126, 150].map((left, column) => [`$${row + 1}${column}`, left, top])),
  ];
  const facts = await factsIn(pdfFile([...text, ...level, ...upright]));
  expect(facts.slice(2, 5)).toEqual(["Wash | Guest Bus | 12", "Wax | Member Car | 20", "Wax | Member Van | 21"]);
});

it("gives a name that stands halfway down its group to each of its rows", async () => {
  const rows = [
    ["Service", "Size", "Price"],
    ["", "Car", "$1"],
    ["Wash", "Van", "$2"],
    ["", "Bus", "$3"],
    ["", "Car", "$4"],
    ["", "Van", "$5"],
  ];
  const facts = await factsIn(pdfFile([...printedRows(rows, 60), ["Wax", 50, 141]]));
  expect(facts.map((fact) => fact.replace(" | Price |", ""))).toEqual(["Wash 1", "Wash 2", "Wash 3", "Wax 4", "Wax 5"]);
});
