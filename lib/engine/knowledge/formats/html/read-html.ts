import { isText } from "domhandler";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { Block } from "@/lib/engine/knowledge/block";
import { pageBlocks } from "./page-blocks";
import { parsePage } from "./parse-page";

/** Places are asked for nearly in order, so a cursor finds each offset's line in a step or two. */
function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
  let passed = 0;
  return (offset) => {
    while ((breaks[passed] ?? Infinity) < offset) passed += 1;
    while ((breaks[passed - 1] ?? -1) >= offset) passed -= 1;
    return passed + 1;
  };
}

export function readHtml(file: SourceFile): Block[] {
  const html = textOf(file);
  const lineAt = lineFinder(html);
  return pageBlocks(parsePage(html, file.name), {
    file: file.name,
    keepsSpacing: false,
    placeOf: (node) =>
      `line ${lineAt((node.startIndex ?? 0) + (isText(node) ? Math.max(0, node.data.search(/\S/)) : 0))}`,
  });
}
