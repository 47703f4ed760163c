import { type getDocumentProxy, getResolvedPDFJS } from "unpdf";

export type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

/** A straight line on the page, from its left end. `y` grows downwards. */
export type Stroke = { x1: number; y1: number; x2: number; y2: number };

/** `widths` are those of each font's letters, in thousandths of its size. */
export type Drawing = { strokes: Stroke[]; widths: Map<string, Map<string, number>> };

type Point = [x: number, y: number];
type Glyph = { unicode: string; width: number } | number | null;

/** How many numbers follow each step of a path: a move, a line, two kinds of curve, and closing it. */
const OPERANDS = [2, 2, 6, 4, 0];
const MAX_THICKNESS = 2.5;
/** A page with more holds a picture or a map. */
const MAX_STROKES = 5_000;

// PDF.js needs this to list a page's drawing, and Node 20 lacks it.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this).subarray(0, length));
      return copy.buffer;
    },
  });
}

/** PDF.js numbers a document's fonts in the order of their first use, after a prefix that differs each time. */
export const fontKey = (name: string): string => name.slice(name.lastIndexOf("_"));

const strokeOf = (a: Point, b: Point): Stroke =>
  a[0] <= b[0] ? { x1: a[0], y1: a[1], x2: b[0], y2: b[1] } : strokeOf(b, a);

/** The corners of each part of a path. A curve begins a new part. */
function outlines(path: ArrayLike<number>, [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[]): Point[][] {
  const parts: Point[][] = [];
  for (let at = 0; at < path.length; at += 1 + (OPERANDS[path[at] ?? 0] ?? 0)) {
    const [step, part] = [path[at] ?? 0, parts.at(-1) ?? []];
    const end = at + (OPERANDS[step] ?? 0);
    const [x = 0, y = 0] = [path[end - 1], path[end]];
    const point: Point = [a * x + c * y + e, b * x + d * y + f];
    if (step === 4) part.push(...part.slice(0, 1));
    else if (step === 1) part.push(point);
    else parts.push([point]);
  }
  return parts;
}

/** Word and browsers draw a line as a thin filled box. */
function thinBox(corners: Point[]): Stroke[] {
  if (corners.length < 4 || corners.length > 9) return [];
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  if (Math.min(right - left, bottom - top) > MAX_THICKNESS) return [];
  return [right - left > bottom - top ? strokeOf([left, y], [right, y]) : strokeOf([x, top], [x, bottom])];
}

/** What the page's text leaves out: its rules and strike-throughs, and how wide each letter is. */
export async function drawingOn(page: Page): Promise<Drawing> {
  const { OPS, Util } = await getResolvedPDFJS();
  const stroking = [OPS.stroke, OPS.closeStroke, OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke];
  const { fnArray, argsArray } = await page.getOperatorList();
  const { transform: base } = page.getViewport({ scale: 1 });
  page.cleanup();
  const drawing: Drawing = { strokes: [], widths: new Map() };
  let state = { matrix: base, font: "" };
  const saved: (typeof state)[] = [];
  const move = (by: number[] | null, from = state.matrix): void => {
    state = { ...state, matrix: by ? Util.transform(from, by) : from };
  };
  for (const [at, operation] of fnArray.entries()) {
    const given = argsArray[at];
    if (operation === OPS.save || operation === OPS.paintFormXObjectBegin) saved.push(state);
    if (operation === OPS.restore || operation === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (operation === OPS.transform) move(given);
    else if (operation === OPS.paintFormXObjectBegin) move(given[0]);
    else if (operation === OPS.beginAnnotation) move(given[3], Util.transform(base, given[2]));
    else if (operation === OPS.setFont) state = { ...state, font: fontKey(given[0]) };
    else if (operation === OPS.showText) {
      const widths = drawing.widths.get(state.font) ?? new Map<string, number>();
      drawing.widths.set(state.font, widths);
      for (const glyph of given[0] as Glyph[])
        if (glyph && typeof glyph === "object") widths.set(glyph.unicode, glyph.width);
    } else if (operation === OPS.constructPath && given[0] !== OPS.endPath) {
      for (const corners of outlines(given[1][0] ?? [], state.matrix)) {
        const sides = (): Stroke[] => corners.slice(1).map((corner, side) => strokeOf(corners[side] ?? corner, corner));
        for (const stroke of stroking.includes(given[0]) ? sides() : thinBox(corners)) drawing.strokes.push(stroke);
      }
    }
  }
  return drawing.strokes.length > MAX_STROKES ? { ...drawing, strokes: [] } : drawing;
}
