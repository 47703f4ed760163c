import { strToU8, zipSync } from "fflate";
import type { WriteSheet } from "hucre";
import { writeXlsx } from "hucre/xlsx";
import { PDFDocument, StandardFonts } from "pdf-lib";
import type { SourceFile } from "@/lib/input/source-file";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";

export const textFile = (name: string, text: string): SourceFile => ({ name, bytes: strToU8(text) });

export async function excelFile(...sheets: WriteSheet[]): Promise<SourceFile> {
  return { name: "prices.xlsx", bytes: await writeXlsx({ sheets }) };
}

export const wordParagraph = (text: string, style = "Normal"): string =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text.replaceAll("\t", "</w:t><w:tab/><w:t>")}</w:t></w:r></w:p>`;

export const wordTable = (rows: string[][]): string =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`;

export function wordFile(body: string): SourceFile {
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const xml = `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`;
  return { name: "prices.docx", bytes: zipSync({ "word/document.xml": strToU8(xml) }) };
}

/** Text, its distance from the left and from the top of the page, and its font size. */
export type Printed = [text: string, left: number, top: number, size?: number];

export const printedRows = (rows: string[][], top: number): Printed[] =>
  rows.flatMap((row, line) => row.map((cell, column): Printed => [cell, 50 + column * 110, top + line * 18]));

export async function pdfFile(...pages: Printed[][]): Promise<SourceFile> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const printed of pages) {
    const page = pdf.addPage([612, 792]);
    for (const [text, x, top, size = 10] of printed) page.drawText(text, { x, y: 792 - top, size, font });
  }
  return { name: "prices.pdf", bytes: await pdf.save() };
}

/** Each fact as "subject | qualifier | value". */
export async function factsIn(file: SourceFile | Promise<SourceFile>): Promise<string[]> {
  const { facts } = await readKnowledge([await file]);
  return facts.map(({ subject, qualifier, value }) => `${subject} | ${qualifier ?? ""} | ${value.readings}`);
}
