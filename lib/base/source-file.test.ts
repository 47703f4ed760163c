import fc from "fast-check";
import { expect, it } from "vitest";
import { linesIn, textOf } from "./source-file";

const WINDOWS = new Map([
  ["€", 0x80],
  ["’", 0x92],
]);
const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "Windows-1252": (text) => Buffer.from([...text].map((letter) => WINDOWS.get(letter) ?? letter.charCodeAt(0))),
};

it.each(Object.entries(ENCODINGS))("reads %s, whole and in pieces of any size", async (name, encode) => {
  const wide = name.startsWith("UTF") ? ["🙂", "\u0a15\u0100", "\u010a"] : [];
  const words = fc.constantFrom("£9 ", "4 € ", "café ", "it’s ", "a", "\n", "\r\n", "\r", ...wide);
  const property = fc.asyncProperty(fc.array(words), fc.integer({ min: 1, max: 9 }), async (parts, size) => {
    const [text, lines] = [parts.join(""), []];
    const bytes = encode(text);
    const pieces = Array.from({ length: bytes.length }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
    for await (const line of linesIn(pieces)) lines.push(line);
    expect([textOf({ name, bytes }), lines]).toEqual([text, text.split(/\r\n?|\n/)]);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

it("refuses a file that is not text", () => {
  expect(() => textOf({ name: "a.csv", bytes: Buffer.from("504b03040000ff", "hex") })).toThrow("a.csv: it is not text");
});
