import type { TextBlock } from "@/lib/engine/knowledge/block";
import { type Line, textOfLine } from "./lines";

/** The one or two lines at the start of `lines` that a wide gap parts from the rest. */
function apart(lines: Line[]): Line[] {
  const count = lines
    .slice(0, 2)
    .findIndex((line, index) => Math.abs((lines[index + 1]?.y ?? line.y) - line.y) > line.size * 2.6);
  return lines.slice(0, count + 1).filter(({ pieces }) => !pieces[0]?.grid);
}

/** The line without its page number. "24/7" is one only on page 24. */
function wordsOf(line: Line): string {
  const number = new RegExp(
    String.raw`\bpage \d+(?: ?(?:of|/) ?\d+)?|(?<!\S)${line.page} ?(?:of|/) ?\d+$|^[-– ]*\d{1,3}[-– ]*$`,
    "i",
  );
  return textOfLine(line).replace(number, "").trim();
}

const isNumbered = (line: Line): boolean => wordsOf(line) !== textOfLine(line);
const keyOf = (line: Line): string => `${Math.round(line.y)} ${wordsOf(line)}`;

/**
 * Takes page numbers and running heads and feet out of the text, where they would cut a table in two. One of each is
 * kept, as `margins`, since that is often where the phone number is.
 */
export function withoutMargins(pages: Line[][]): { body: Line[]; margins: TextBlock[] } {
  const heads = pages.flatMap(apart).filter((line) => line.pieces.length < 3 || isNumbered(line));
  const feet = pages.flatMap((lines) => apart(lines.slice(-3).reverse()));
  const alike = new Map<string, Line[]>();
  for (const line of new Set([...heads, ...feet])) alike.set(keyOf(line), [...(alike.get(keyOf(line)) ?? []), line]);
  const removed = new Set<Line>();
  const margins: TextBlock[] = [];
  for (const [first, ...others] of alike.values()) {
    if (!first || !(isNumbered(first) || others.length >= Math.max(1, pages.length - 2))) continue;
    for (const line of others) removed.add(line);
    if (!isNumbered(first) && first.page === 1 && heads.includes(first)) continue;
    removed.add(first);
    if (wordsOf(first) !== "") margins.push({ type: "item", text: wordsOf(first), place: `page ${first.page}` });
  }
  return { body: pages.flat().filter((line) => !removed.has(line)), margins };
}
