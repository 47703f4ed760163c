/** A time is ISO text. Seconds and dollars are plain numbers, so that a spreadsheet can add them up. */
export type Column = { heading: string; kind: "text" | "time" | "count" | "seconds" | "dollars" };

export type Cell = string | number | null;

/** `href` is the page that the first cell opens. */
export type Row = { id: string; href: string; cells: Cell[] };

export type Window = { skip: number; take: number };

/** The rows behind a number, for the page and the CSV alike. */
export type Listing = {
  title: string;
  columns: Column[];
  total(): Promise<number>;
  page(window: Window): Promise<Row[]>;
  /** Every row, a batch at a time. */
  batches(): AsyncIterable<Row[]>;
};

export const CSV_BATCH = 500;

export function columns(kinds: Record<string, Column["kind"]>): Column[] {
  return Object.entries(kinds).map(([heading, kind]) => ({ heading, kind }));
}

/** For items that are in memory already. */
export function listOf<Item>(items: Item[], rowOf: (item: Item) => Row): Omit<Listing, "title" | "columns"> {
  return {
    total: async () => items.length,
    page: async ({ skip, take }) => items.slice(skip, skip + take).map(rowOf),
    async *batches() {
      for (let from = 0; from < items.length; from += CSV_BATCH) yield items.slice(from, from + CSV_BATCH).map(rowOf);
    },
  };
}
