import { Lexer, type MarkedToken, type Token } from "marked";
import { LIMITS } from "@/lib/base/limits";
import type { Block } from "@/lib/engine/knowledge/block";
import { readLines } from "./lines";

function plainText(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === "br") return "\n";
      if (token.type === "html") return token.raw.replace(/[^\n]+/g, " ");
      if ("tokens" in token && token.tokens) return plainText(token.tokens);
      return "text" in token ? token.text : "";
    })
    .join("");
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
      return [{ type: "table", columns: token.header.map((cell) => plainText(cell.tokens)), rows }];
    }
    case "list":
      return blocksOf(token.items, line, "item");
    case "list_item":
    case "blockquote":
      return blocksOf(token.tokens, line, type);
    case "paragraph":
    case "text":
      return readLines(plainText([token]), line, type);
    case "code":
      return readLines(token.text, token.codeBlockStyle === "indented" ? line : line + 1, type);
    default:
      return [];
  }
}

function blocksOf(tokens: Token[], firstLine: number, type: "paragraph" | "item"): Block[] {
  let line = firstLine;
  return (tokens as MarkedToken[]).flatMap((token) => {
    const blocks = blocksOfToken(token, line, type);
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
