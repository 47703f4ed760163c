import { jsonOrUndefined } from "@/lib/base/json-or-undefined";

/** The outermost JSON objects and arrays in a text, whatever prose or code fences surround them. */
export function jsonIn(text: string): unknown[] {
  const found: unknown[] = [];
  let start = 0;
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (quoted) {
      if (character === "\\") at++;
      else if (character === '"') quoted = false;
    } else if (character === "{" || character === "[") {
      if (depth++ === 0) start = at;
    } else if (depth > 0 && character === '"') {
      quoted = true;
    } else if (depth > 0 && (character === "}" || character === "]") && --depth === 0) {
      found.push(jsonOrUndefined(text.slice(start, at + 1)));
    }
  }
  return found.filter((value) => value !== undefined);
}
