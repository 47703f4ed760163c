import { Lexer, type MarkedToken, type Token } from "marked";
import type { Block } from "../block";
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

/** Reads plain text too, since people type lists and underlined headings there as they do in Markdown. */
export function readMarkdown(text: string): Block[] {
  return blocksOf(new Lexer({ gfm: true }).lex(text), 1, "paragraph");
}
