const TABLE_ROW = /^\s*\||\s\|\s/;
const RULER = /^:?-+:?$/;

/** A quoted row of a Markdown table, as its cells. Any other text stays as it is. */
export function withoutPipes(text: string): string {
  if (!TABLE_ROW.test(text)) return text;
  const cells = text.split(/(?<!\\)\||\n/).map((cell) => cell.trim().replaceAll("\\|", "|"));
  return cells.filter((cell) => cell !== "" && !RULER.test(cell)).join(" · ");
}
