import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import type { z } from "zod";
import { InputError } from "./input-error";
import { jsonOrUndefined } from "./json-or-undefined";
import { LIMITS } from "./limits";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined when the text is not JSON. */
/** `firstLine` is the line of the file that the text starts on. */
export function parseJson(text: string, file: string, firstLine = 1): unknown {
  if (text.trim() === "") throw new InputError(file, null, "it is empty.");
  const value = jsonOrUndefined(text);
  if (value === undefined) throwSyntaxError(text, file, firstLine);
  if (nestsDeeperThan(value, LIMITS.nesting)) throw tooDeep(file, firstLine);
  return value;
}

/** The first thing that Zod refused, as the field's path and a few plain words. */
export function describeIssue(issue: z.core.$ZodIssue, skipPath = 0): string {
  const field = issue.path.slice(skipPath).join(".") || "it";
  if (issue.message.endsWith("received undefined")) return `${field} is missing`;
  return `${field} is not valid (${issue.message.replace(/^Invalid \w+: /, "")})`;
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}

function tooDeep(file: string, line: number): InputError {
  return new InputError(file, `line ${line}`, `it nests deeper than the limit of ${LIMITS.nesting} levels.`);
}

// JSON.parse does not always say where it stopped.
function throwSyntaxError(text: string, file: string, firstLine: number): never {
  const enter = (_offset: number, _length: number, line: number, _column: number, path: () => unknown[]): void => {
    if (path().length > LIMITS.nesting) throw tooDeep(file, firstLine + line);
  };
  const visitor: JSONVisitor = {
    onArrayBegin: enter,
    onObjectBegin: enter,
    onError: (code, offset, _length, line, column) => {
      const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
      const cause = offset >= text.trimEnd().length ? "it ends too early" : words.toLowerCase();
      throw new InputError(file, `line ${firstLine + line}, column ${column + 1}`, `this is not valid JSON: ${cause}.`);
    },
  };
  visit(text, visitor, { disallowComments: true });
  throw new InputError(file, `line ${firstLine}`, "this is not valid JSON.");
}
