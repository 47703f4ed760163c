import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { isRecord } from "@/lib/base/parse-json";
import type { FunctionCall } from "@/lib/engine/calls/call";
import { wasUnavailable } from "@/lib/engine/calls/results";
import { LOOKUP_FUNCTION, soundsLikeLookup, wordsOfName } from "@/lib/engine/workflow/function-names";

/** Results are normally JSON. Anything else is kept as the text that it is. */
export function parsed(text: string): unknown {
  const value = jsonOrUndefined(text);
  return value === undefined ? text : value;
}

export function isLookup(call: FunctionCall): boolean {
  return call.name === LOOKUP_FUNCTION;
}

export function chunksOf(lookup: FunctionCall): { name: string; text: string }[] {
  const result = parsed(lookup.result);
  if (typeof result === "string") return [{ name: lookup.name, text: result }];
  const chunks: unknown[] = isRecord(result) && Array.isArray(result.chunks) ? result.chunks : [];
  return chunks
    .filter(isRecord)
    .flatMap(({ text, filename }) =>
      typeof text === "string" ? [{ name: typeof filename === "string" ? filename : lookup.name, text }] : [],
    );
}

const textOf = (value: unknown): string => (typeof value === "object" ? "" : String(value));

function reportsFailure(result: unknown): boolean {
  if (typeof result === "string")
    return /^(?:error|failed|[45]\d\d (?:conflict|error|bad|not|internal))\b/i.test(result);
  if (!isRecord(result)) return false;
  return (
    Number(textOf(result.status_code ?? result.status)) >= 400 ||
    /error|fail|declined|denied|rejected|conflict|unavailable|invalid|not[ _]found/i.test(textOf(result.status)) ||
    (Array.isArray(result.errors) && result.errors.length > 0) ||
    ["success", "ok", "booked", "confirmed"].some((key) => result[key] === false) ||
    (Boolean(result.error) && result.error !== "none")
  );
}

/** Dograh says "success" for any HTTP response, so the status code and the body decide. */
export function hasFailed(call: FunctionCall): boolean {
  const result = parsed(call.result);
  return wasUnavailable(call) || reportsFailure(result) || (isRecord(result) && reportsFailure(result.data));
}

/** `bookAppointment` and `book-appointment` as `book_appointment`. */
export const plainName = ({ name }: FunctionCall): string => wordsOfName(name).replace(/\W+/g, "_");

export const onlyReads = ({ name }: FunctionCall): boolean => soundsLikeLookup(name);
