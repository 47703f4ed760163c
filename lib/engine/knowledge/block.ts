/**
 * `place` says where in the file, for citations: "line 12", "page 3", "sheet Prices, row 4". `under` has the list items
 * that it is indented under, outermost first.
 */
export type TextBlock = { type: "paragraph" | "item"; text: string; place: string; under?: string[] };

/** One with no text only ends the headings of its level and below. */
export type HeadingBlock = { type: "heading"; level: number; text: string; place: string };

/**
 * `text` is the row as the file writes it; without it, citations join the cells. `unsettled` are the cells whose price
 * a caller may or may not pay.
 */
export type TableRow = { cells: string[]; place: string; text?: string; unsettled?: number[] };

/** `columns` are the column headings, and empty when the table has none. `naming` are those that name each row. */
export type TableBlock = { type: "table"; columns: string[]; rows: TableRow[]; naming?: number[] };

/** The levels of the headings inside a sheet, below any of the document around it: a table's, and a group of rows'. */
export const TITLE_LEVEL = 50;
export const GROUP_LEVEL = 51;

/** Reports a part of a file that could not be read. */
export type Warn = (warning: string) => void;

/** What every format is read into. Text is plain, with no markup. */
export type Block = HeadingBlock | TextBlock | TableBlock;

/** Marks a list inside an item as belonging to the line before it. */
export function indentUnder(parent: Block | undefined, list: Block[]): void {
  if (parent?.type !== "item") return;
  for (const block of list) if (block.type === "item") block.under = [parent.text, ...(block.under ?? [])];
}
