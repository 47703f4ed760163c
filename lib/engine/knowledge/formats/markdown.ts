import { Lexer, type MarkedToken, type Token } from "marked";
import { LIMITS } from "@/lib/base/limits";
import { type Block, indentUnder } from "@/lib/engine/knowledge/block";
import { struck } from "@/lib/engine/knowledge/struck";
import { readLines } from "./lines";
import { gridBlocks } from "./tables/grid";

const STRUCK_TAGS = /<(s|del|strike)(?:\s[^<>]*)?>([^\n]{0,400}?)<\/\1>/gi;

function plainText(tokens: Token[]): string {
  const parts = (tokens as MarkedToken[]).map((token) => {
    if (token.type === "br") return "\n";
    if (token.type === "html")
      return /^<\/?(?:s|del|strike)\b/i.test(token.raw) ? token.raw : token.raw.replace(/[^\n]+/g, " ");
    // Single tildes strike out too, but not those of "~30-~45 minutes".
    if (token.type === "del" && /^~~|[\p{L}\d]~$/u.test(token.raw)) return struck(plainText(token.tokens));
    if ("tokens" in token && token.tokens) return plainText(token.tokens);
    return "text" in token ? token.text : "";
  });
  return parts.join("").replace(STRUCK_TAGS, (_all, _tag, text: string) => struck(text));
}

/** The lexer drops the spaces that start a line, and in aligned columns they stand for an empty cell. */
function indentedLike(raw: string, text: string): string {
  const indents = raw.split("\n").map((line) => /^[ \t]*/.exec(line)?.[0] ?? "");
  return text
    .split("\n")
    .map((line, at) => (indents[at] ?? "") + line.trimStart())
    .join("\n");
}

const linesIn = (raw: string): number => raw.split("\n").length - 1;

function blocksOfToken(token: MarkedToken, line: number, type: "paragraph" | "item"): Block[] {
  switch (token.type) {
    case "heading":
      return [{ type: "heading", level: token.depth, text: plainText(token.tokens), place: `line ${line}` }];
    case "table": {
      const written = token.raw.split("\n").slice(2);
      const rows = token.rows.map((row, index) => ({
        cells: row.map((cell) => plainText(cell.tokens)),
        place: `line ${line + 2 + index}`,
        text: written[index]?.trim(),
      }));
      const columns = token.header.map((cell) => plainText(cell.tokens));
      // A header's second line has to be written as the first row.
      const mayGoOn = rows[0]?.cells[0] === "" && columns[0] !== "";
      if (!mayGoOn) return [{ type: "table", columns, rows }];
      return gridBlocks([{ cells: columns, place: `line ${line}`, isHeader: true }, ...rows]);
    }
    case "list":
      return blocksOf(token.items, line, "item");
    case "list_item":
    case "blockquote":
      return blocksOf(token.tokens, line, type);
    case "paragraph":
    case "text":
      return readLines(indentedLike(token.raw, plainText([token])), line, type);
    case "code":
      return readLines(token.text, token.codeBlockStyle === "indented" ? line : line + 1, type);
    default:
      return [];
  }
}

function blocksOf(tokens: Token[], firstLine: number, type: "paragraph" | "item"): Block[] {
  let line = firstLine;
  let lastLine: Block | undefined;
  return (tokens as MarkedToken[]).flatMap((token) => {
    const blocks = blocksOfToken(token, line, type);
    if (token.type === "list") indentUnder(lastLine, blocks);
    else lastLine = blocks.at(-1) ?? lastLine;
    line += linesIn(token.raw);
    return blocks;
  });
}

/** The lexer calls itself for each quote, list or emphasis inside another. */
function shallowLexer(): Lexer {
  const lexer = new Lexer({ gfm: true });
  let depth = 0;
  function limited<Input extends unknown[], Tokens>(read: (...input: Input) => Tokens): (...input: Input) => Tokens {
    return (...input) => {
      if (++depth > LIMITS.nesting) throw new RangeError("The text nests too deeply.");
      const tokens = read.apply(lexer, input);
      depth -= 1;
      return tokens;
    };
  }
  return Object.assign(lexer, { blockTokens: limited(lexer.blockTokens), inlineTokens: limited(lexer.inlineTokens) });
}

/** Reads plain text too, since people type lists and underlined headings there as they do in Markdown. */
export function readMarkdown(text: string): Block[] {
  try {
    return blocksOf(shallowLexer().lex(text), 1, "paragraph");
  } catch (error) {
    // A long row of ">" is a divider to whoever typed it.
    if (error instanceof RangeError) return readLines(text, 1, "paragraph");
    throw error;
  }
}
