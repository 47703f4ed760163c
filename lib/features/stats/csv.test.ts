import Papa from "papaparse";
import { expect, it } from "vitest";
import { csvOf } from "./csv";
import { columns, listOf } from "./listing";

async function fileOf(texts) {
  const rows = listOf(texts, (text) => ({ id: text, href: "/a", cells: [text, 0.5, "2026-03-09T03:04:05.678Z"] }));
  let file = "";
  for await (const part of csvOf(
    { columns: columns({ Said: "text", Cost: "dollars", At: "time" }), ...rows },
    "http://r",
  ))
    file += part;
  return file;
}

const readBack = async (texts) =>
  Papa.parse((await fileOf(texts)).trimEnd())
    .data.slice(1)
    .map(([text]) => text);

it("writes UTF-8 that Excel recognises, with numbers as numbers", async () => {
  expect(await fileOf(["Größe"])).toBe(
    '\uFEFF"Said","Cost (USD)","At (UTC)","Link"\r\n"Größe",0.5,"2026-03-09 03:04:05","http://r/a"\r\n',
  );
});

it("keeps a spreadsheet from running or converting text", async () => {
  const texts = [
    "=1+1",
    " =A1\nB",
    "+x",
    "-x",
    "@x",
    "\tx",
    "007",
    "1e5",
    "3/4",
    "Mar 3",
    "March 3",
    "10:30",
    "$40",
    "5%",
    "TRUE",
  ];
  expect(await readBack(texts)).toEqual(texts.map((text) => `'${text}`));
});

it("leaves other text as it is, and masks contacts", async () => {
  const texts = ['a, "b"; =c\r\nd', "24h Plumbing", "run-7", "日本語", "May"];
  expect(await readBack(texts)).toEqual(texts);
  expect((await readBack(["Ring 415-555-0134 or jo@example.com"]))[0]).not.toMatch(/555-0134|jo@/);
});
