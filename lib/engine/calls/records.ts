import { InputError } from "@/lib/base/input-error";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { LIMITS } from "@/lib/base/limits";
import { isRecord, parseJson } from "@/lib/base/parse-json";
import { refuseIfLarger } from "@/lib/base/source-file";

export type LineSource = { name: string; lines(): Iterable<string> | AsyncIterable<string> };

type CallRecord = { value: unknown; place: string | null };
type Report = (problem: InputError) => void;

/** Enough to get past a title or a cut-off line above JSON Lines. */
const LINES_TO_DECIDE = 5;

/** The would-be calls in a file of JSON Lines, which is streamed, or of one JSON document. */
export async function* recordsOf(source: LineSource, report: Report): AsyncGenerator<CallRecord> {
  const parse = (text: string, line: number, place: string | null): CallRecord[] => {
    try {
      return text.trim() === "" ? [] : unwrap(parseJson(text, source.name, line), place);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(error);
      return [];
    }
  };

  let held: string[] = [];
  let heldSize = 0;
  let filledLines = 0;
  let isJsonLines = false;
  let number = 0;
  for await (const raw of source.lines()) {
    const line = ++number === 1 ? raw.replace(/^\uFEFF/, "") : raw;
    held.push(line);
    if (!isJsonLines && line.trim() !== "" && ++filledLines <= LINES_TO_DECIDE) {
      // The first test saves parsing a whole array twice when it is all on one line.
      isJsonLines =
        /^\s*\{/.test(line) && isRecord(jsonOrUndefined(line)) && !opensDocument(held.slice(0, -1).join("\n"));
    }
    if (isJsonLines) {
      const first = number - held.length + 1;
      for (const [index, text] of held.entries()) yield* parse(text, first + index, `line ${first + index}`);
      held = [];
    } else {
      heldSize += line.length;
      refuseIfLarger(source.name, heldSize, LIMITS.callsFileBytes);
    }
  }
  // Emptying the list lets the text go while its calls are worked through.
  yield* parse(held.splice(0).join("\n"), 1, null);
}

// A pretty-printed array can also have a whole call on one line.
function opensDocument(linesBefore: string): boolean {
  return /^\s*(\[|\{\s*\n|\{\s*"(calls|runs)")/.test(linesBefore) || /[[,]\s*$/.test(linesBefore);
}

function unwrap(value: unknown, place: string | null): CallRecord[] {
  const list = isRecord(value) ? (value.calls ?? value.runs) : value;
  if (!Array.isArray(list)) return [{ value, place }];
  return list.map((item, index) => ({ value: item, place: `item ${index + 1}` }));
}
