import { type AnyNode, type Element, isText } from "domhandler";
import { existsOne } from "domutils";
import { isValue, oneLine, refuseManyCells } from "@/lib/engine/knowledge/formats/tables/cells";
import type { GridRow } from "@/lib/engine/knowledge/formats/tables/starts-table";
import { childElements, textIn } from "./page-text";

/** Where a page came from. Word's tabs and runs of spaces mean something; a web page's do not. */
export type PageSource = { file: string; keepsSpacing: boolean; placeOf: (node: AnyNode) => string };

const ROW_GROUP = /^t(?:head|body|foot)$/;
const MAX_COLUMN_SPAN = 100;

const cellText = (cell: Element): string => oneLine(textIn(cell.children, false));
const spanOf = (written: string | undefined): number => Math.max(1, Number.parseInt(written ?? "", 10) || 1);

function groupRows(elements: Element[], { file, placeOf }: PageSource): GridRow[] {
  const rows = elements.map((row) => ({ cells: [] as string[], place: placeOf(row), isHeader: false }));
  let count = 0;
  for (const [index, row] of rows.entries()) {
    const cells = childElements(elements[index] as Element).filter(({ name }) => name === "td" || name === "th");
    // Word marks every row of some tables as a header, so only the first is believed.
    row.isHeader = index === 0 && cells.length > 1 && cells.slice(1).every(({ name }) => name === "th");
    let column = 0;
    for (const cell of cells) {
      while (row.cells[column] !== undefined) column += 1;
      const text = cellText(cell);
      const end = column + Math.min(spanOf(cell.attribs.colspan), MAX_COLUMN_SPAN);
      for (const covered of rows.slice(index, index + spanOf(cell.attribs.rowspan))) {
        for (let at = column; at < end; at += 1) covered.cells[at] = text;
        count += end - column;
      }
      refuseManyCells(count, file, row.place);
    }
  }
  return rows.map((row) => ({ ...row, cells: Array.from(row.cells, (cell) => cell ?? "") }));
}

function tableRows(table: Element, source: PageSource): GridRow[] {
  const parts = childElements(table);
  const captions = parts.filter(({ name }) => name === "caption");
  const groups = [table, ...parts.filter(({ name }) => ROW_GROUP.test(name))];
  const rows = groups
    .toSorted((a, b) => Number(b.name === "thead") - Number(a.name === "thead"))
    .flatMap((group) =>
      groupRows(
        childElements(group).filter(({ name }) => name === "tr"),
        source,
      ),
    );
  return [...captions.map((caption) => ({ cells: [cellText(caption)], place: source.placeOf(caption) })), ...rows];
}

/** Site builders draw tables with nested boxes: rows of equally many short cells, most of which hold a value. */
function boxRows(element: Element, { placeOf }: PageSource): GridRow[] | null {
  const boxes = childElements(element).filter(({ children }) => children.length > 0);
  const width = boxes[0] ? childElements(boxes[0]).length : 0;
  const hasLooseText = (box: Element): boolean => box.children.some((node) => isText(node) && node.data.trim() !== "");
  const isCell = (cell: Element): boolean => /^(?:div|span)$/.test(cell.name) && childElements(cell).length < 2;
  const isRow = (box: Element): boolean =>
    !hasLooseText(box) && childElements(box).length === width && childElements(box).every(isCell);
  if (boxes.length < 2 || width < 2 || hasLooseText(element) || !boxes.every(isRow)) return null;
  const rows = boxes.map((box) => ({ cells: childElements(box).map(cellText), place: placeOf(box) }));
  const isShort = rows.every(({ cells }) => cells.every((cell) => cell.length <= 200));
  return isShort && rows.filter(({ cells }) => cells.some(isValue)).length * 2 >= rows.length ? rows : null;
}

/** The element's rows if it is a table of data, and null if it is anything else, a table for layout included. */
export function rowsIn(element: Element, source: PageSource): GridRow[] | null {
  if (element.name !== "table") return boxRows(element, source);
  const holdsPage = existsOne(({ name }) => name === "table" || name === "h1" || name === "h2", element.children);
  const hasHeader = childElements(element).some(({ name }) => name === "thead");
  return holdsPage && !hasHeader ? null : tableRows(element, source);
}
