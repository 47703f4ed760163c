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
