import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import type { SourceFile } from "@/lib/base/source-file";
import type { Block, Warn } from "@/lib/engine/knowledge/block";
import { type Drawing, drawingOn, fontKey, type Page } from "./drawing";
import { layoutBlocks } from "./layout";
import { type Line, linesOf, type Piece } from "./lines";
import { withRuledTables } from "./ruled-tables";
import { withStruckWords, wordsOf } from "./words";

const CURE = "Run text recognition (OCR) on it, or add the original.";
const MAX_LISTED = 20;
const PAGE_STAMP = /^\W*(?:(?:page )?\d+(?: ?(?:of|\/) ?\d+)?|scanned (?:with|by) .*)\W*$/i;

/** A scanned page may still carry a page number, or the scanner's name, as text. */
function isBare(lines: Line[]): boolean {
  return lines.every(({ pieces }) => pieces.every(({ text }) => PAGE_STAMP.test(text)));
}

async function piecesOn(page: Page, { strokes, widths }: Drawing): Promise<Piece[]> {
  const view = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  page.cleanup();
  const pieces = items.flatMap((item): Piece[] => {
    if (!("str" in item) || item.str.trim() === "") return [];
    const [a, b, c, d, x, y] = item.transform;
    const [left, top] = view.convertToViewportPoint(x, y);
    const [aheadX, aheadY] = view.convertToViewportPoint(x + a, y + b);
    // Slanted text is a watermark, and would fall into the rows that it crosses.
    const slant = Math.abs(Math.atan2(aheadY - top, aheadX - left));
    if (slant > 0.2 && slant < 1.4) return [];
    const size = Math.round(Math.hypot(c, d) * 2) / 2 || 1;
    const [text, right] = [item.str.trim(), left + item.width];
    return [
      { text, left, right, y: top, size, words: wordsOf(text, left, right, size, widths.get(fontKey(item.fontName))) },
    ];
  });
  return withRuledTables(withStruckWords(pieces, strokes), strokes);
}

async function pagesOf({ name, bytes }: SourceFile): Promise<Line[][]> {
  // PDF.js takes over the bytes that it is given, and by default skips what it cannot parse.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, stopAtErrors: true });
  // Pictures are dear to decode, and only a reading that goes on past errors can skip them.
  const drawn = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, maxImageSize: 0, disableFontFace: true });
  try {
    if (pdf.numPages > LIMITS.pdfPages) {
      throw new InputError(name, null, `it has more than the limit of ${LIMITS.pdfPages} pages. Split it up.`);
    }
    const pages: Line[][] = [];
    for (let page = 1; page <= pdf.numPages; page += 1) {
      const drawing = await drawingOn(await drawn.getPage(page));
      pages.push(linesOf(await piecesOn(await pdf.getPage(page), drawing), page));
    }
    return pages;
  } finally {
    await Promise.all([pdf, drawn].map(({ loadingTask }) => loadingTask.destroy()));
  }
}

export async function readPdf(file: SourceFile, warn: Warn): Promise<Block[]> {
  // Loaded first, so that a fault in loading it is not blamed on the file.
  await getResolvedPDFJS();
  const pages = await pagesOf(file).catch((error: Error) => {
    if (error instanceof InputError) throw error;
    const problem =
      error.name === "PasswordException"
        ? "it is protected by a password. Save a copy without one."
        : "it is damaged, or is not a PDF. Export it again.";
    throw Object.assign(new InputError(file.name, null, problem), { cause: error });
  });
  const blocks = layoutBlocks(pages);
  if (blocks.length === 0) throw new InputError(file.name, null, `it holds no text, so it is probably a scan. ${CURE}`);
  const unread = pages.flatMap((lines, index) => (isBare(lines) ? index + 1 : []));
  if (unread.length > 0) {
    const listed = unread.slice(0, MAX_LISTED).join(", ") + (unread.length > MAX_LISTED ? " and more" : "");
    warn(
      `No text was found on ${unread.length > 1 ? "pages" : "page"} ${listed}. A scan or picture is not read. ${CURE}`,
    );
  }
  return blocks;
}
