import { InputError } from "@/lib/base/input-error";
import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { LIMITS } from "@/lib/base/limits";
import { isRecord, parseJson } from "@/lib/base/parse-json";
import { refuseIfLarger } from "@/lib/base/source-file";
import { asMessage } from "./transcripts/as-message";
import { isLine } from "./transcripts/names";
import { csvRecords, gatherCalls, headerDelimiter, type Placed } from "./transcripts/row-calls";
import { textCalls } from "./transcripts/text-calls";

export type LineSource = { name: string; lines(): Iterable<string> | AsyncIterable<string> };

type CallRecord = Placed<unknown>;
type Report = (problem: InputError) => void;

/** Enough to get past a title or a cut-off line above JSON Lines. */
const LINES_TO_DECIDE = 5;
/** A transcript may open with a bracket too, around its first time. */
const OPENS_JSON = /^\s*(?:\{|\[\s*(?:[[\]{"]|$))/;

/** The would-be calls in a file. JSON Lines are streamed, and the other forms are read whole. */
export async function* recordsOf(source: LineSource, report: Report): AsyncGenerator<CallRecord> {
  const lines: Placed<Record<string, unknown>>[] = [];
  for await (const { value: written, place } of valuesOf(source, report)) {
    const value = asMessage(written);
    if (isLine(value)) lines.push({ value, place });
    else yield { value: Array.isArray(value) ? { messages: value } : value, place };
  }
  yield* gatherCalls(lines);
}

function documentValues(text: string, file: string): CallRecord[] {
  if (!OPENS_JSON.test(text)) {
    const delimiter = headerDelimiter(text);
    if (delimiter) return csvRecords(text, file, delimiter);
    const calls = textCalls(text).map(({ value, line }) => ({ value, place: `line ${line}` }));
    if (calls.length > 0) return calls;
    const problem =
      'it holds no calls. A transcript has lines such as "User: …" and "Agent: …", and a CSV file has the headings "speaker" and "text".';
    if (!/\.(?:nd)?jsonl?$/i.test(file)) throw new InputError(file, null, problem);
  }
  return unwrap(parseJson(text, file), null);
}

/** Each is a call, or one line of a call. */
async function* valuesOf(source: LineSource, report: Report): AsyncGenerator<CallRecord> {
  const reported = (text: string, read: () => CallRecord[]): CallRecord[] => {
    try {
      return text.trim() === "" ? [] : read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(error);
      return [];
    }
  };
  const parseLine = (text: string, line: number): CallRecord[] =>
    reported(text, () => unwrap(parseJson(text, source.name, line), `line ${line}`));
  const parseWhole = (text: string): CallRecord[] => reported(text, () => documentValues(text, source.name));

  let held: string[] = [];
  let heldSize = 0;
  let filledLines = 0;
  let isJsonLines = false;
  let number = 0;
  for await (const line of source.lines()) {
    number += 1;
    held.push(line);
    if (!isJsonLines && line.trim() !== "" && ++filledLines <= LINES_TO_DECIDE) {
      // The first test saves parsing a whole array twice when it is all on one line.
      isJsonLines =
        (/^\s*\{/.test(line) ? isRecord(jsonOrUndefined(line)) : filledLines === 2 && areLists(held)) &&
        (line.trimStart().startsWith("[") || !opensDocument(held.slice(0, -1).join("\n")));
    }
    if (isJsonLines) {
      const first = number - held.length + 1;
      for (const [index, text] of held.entries()) yield* parseLine(text, first + index);
      held = [];
    } else {
      heldSize += line.length;
      refuseIfLarger(source.name, heldSize, LIMITS.callsFileBytes);
    }
  }
  // Emptying the list lets the text go while its calls are worked through.
  yield* parseWhole(held.splice(0).join("\n"));
}

/** JSON Lines may have a list of messages on each. */
const areLists = (lines: string[]): boolean =>
  lines.every((line) => line.trim() === "" || Array.isArray(jsonOrUndefined(line)));

// A pretty-printed array can also have a whole call on one line.
function opensDocument(linesBefore: string): boolean {
  return /^\s*(\[|\{\s*\n|\{\s*"(calls|runs|messages|turns)")/.test(linesBefore) || /[[,]\s*$/.test(linesBefore);
}

function unwrap(value: unknown, place: string | null): CallRecord[] {
  const list = isRecord(value) ? (value.calls ?? value.runs) : value;
  if (!Array.isArray(list)) return [{ value, place }];
  if (place && list.some(isLine)) return [{ value: list, place }];
  return list.map((item, index) => ({ value: item, place: `item ${index + 1}` }));
}
