import { InputError } from "@/lib/base/input-error";
import { csvRows, DELIMITERS } from "@/lib/engine/knowledge/formats/csv-rows";
import { isNameOf, partOf } from "./names";

export type Placed<Value> = { value: Value; place: string | null };

type Row = Record<string, unknown>;

const MAX_TITLE_ROWS = 10;

function isHeader(cells: string[]): boolean {
  const has = (part: Parameters<typeof isNameOf>[0]): boolean => cells.some((cell) => isNameOf(part, cell));
  return (has("speaker") && has("text")) || (has("caller") && has("agent")) || (has("lines") && cells.length > 1);
}

/** The separator of the text's header, if it has one. */
export function headerDelimiter(text: string): string | undefined {
  const lines = text.split("\n", MAX_TITLE_ROWS);
  return DELIMITERS.find((delimiter) => lines.some((line) => isHeader(line.split(delimiter))));
}

/** Each row of a CSV file as a record, under the names in its header. */
export function csvRecords(text: string, file: string, delimiter: string): Placed<Row>[] {
  const { rows } = csvRows(text, file, delimiter);
  const start = rows.findIndex(isHeader);
  const header = (rows[start] ?? []).map((name) => name.trim().toLowerCase());
  const last = header.length - 1;
  return rows.flatMap((cells, index) => {
    const place = `row ${index + 1}`;
    if (start < 0 || index <= start || isHeader(cells) || cells.every((cell) => cell.trim() === "")) return [];
    if (cells.slice(header.length).some(Boolean)) {
      const problem = `it has more cells than headings. Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`;
      if (!isNameOf("text", header[last] ?? "")) throw new InputError(file, place, problem);
      cells[last] = cells.slice(last).join(delimiter);
    }
    return { value: Object.fromEntries(header.map((name, column) => [name, cells[column]?.trim() ?? ""])), place };
  });
}

/** Gathers single utterances into calls. One that names no call belongs to the call above it. */
export function gatherCalls(lines: Placed<Row>[]): Placed<Row>[] {
  // A plain `id` that never repeats numbers the utterances themselves.
  const ids = lines.flatMap(({ value }) => value.id ?? []);
  const idNamesCalls = new Set(ids).size < ids.length;
  const calls = new Map<unknown, Placed<{ id: unknown; messages: Row[] }>>();
  let id: unknown;
  for (const { value, place } of lines) {
    const isWholeTurn = partOf(value, "speaker") === undefined;
    const named = partOf(value, "call") ?? (isWholeTurn || idNamesCalls ? value.id : undefined);
    if (named !== undefined && named !== "") id = named;
    const call = calls.get(id) ?? { value: { id, messages: [] }, place };
    calls.set(id, call);
    call.value.messages.push(value);
  }
  return [...calls.values()];
}
