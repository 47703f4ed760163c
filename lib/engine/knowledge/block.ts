/** `place` says where in the file, for citations: "line 12", "page 3", "sheet Prices, row 4". */
export type TextBlock = { type: "paragraph" | "item"; text: string; place: string };

export type HeadingBlock = { type: "heading"; level: number; text: string; place: string };

/** `text` is the row as the file writes it; without it, citations join the cells. */
export type TableRow = { cells: string[]; place: string; text?: string };

/** `columns` are the column headings, and empty when the table has none. */
export type TableBlock = { type: "table"; columns: string[]; rows: TableRow[] };

/** Reports a part of a file that could not be read. */
export type Warn = (warning: string) => void;

/** What every format is read into. Text is plain, with no markup. */
export type Block = HeadingBlock | TextBlock | TableBlock;
