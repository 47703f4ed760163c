import { type AnyNode, type Document, type Element, isTag, isText } from "domhandler";
import { type Block, type HeadingBlock, indentUnder } from "@/lib/engine/knowledge/block";
import { readLines } from "@/lib/engine/knowledge/formats/lines";
import { isValue, oneLine } from "@/lib/engine/knowledge/formats/tables/cells";
import { gridBlocks } from "@/lib/engine/knowledge/formats/tables/grid";
import type { GridLine } from "@/lib/engine/knowledge/formats/tables/starts-table";
import { type PageSource, rowsIn } from "./page-tables";
import { isBlock, textIn } from "./page-text";

type Reading = PageSource & { blocks: Block[]; tabbed: GridLine[]; heading?: HeadingBlock };

function addTable(reading: Reading, rows: GridLine[]): void {
  const blocks = gridBlocks(rows);
  for (const block of blocks) reading.blocks.push(block);
  // The table's own titles end with it.
  if (reading.heading && blocks.some(({ type }) => type === "heading")) reading.blocks.push(reading.heading);
}

/** Lines that tabs divide into columns are a table, once the last of them is known. */
function endTabbed(reading: Reading): void {
  if (reading.tabbed.length > 0) addTable(reading, reading.tabbed.splice(0));
}

function addLine(reading: Reading, line: string, type: "paragraph" | "item", place: string): void {
  const text = oneLine(line);
  if (text === "") return;
  if (line.trim().includes("\t")) {
    reading.tabbed.push({ cells: line.trimEnd().split(/\t+/), place });
    return;
  }
  endTabbed(reading);
  const last = reading.blocks.at(-1);
  const isLabel =
    (last?.type === "paragraph" || last?.type === "item") && last.text.length <= 60 && !/[.!?]$/.test(last.text);
  // A name in one box and its price in the next, or a term and its definition.
  if (
    isLabel &&
    isValue(text) &&
    /^(?:from )?[^\p{L}]|^free$/iu.test(text) &&
    !isValue(last.text) &&
    !/: /.test(last.text)
  ) {
    last.text = `${last.text.replace(/:$/, "")}: ${text}`;
  } else reading.blocks.push({ type, text, place });
}

function addElement(reading: Reading, element: Element, type: "paragraph" | "item"): void {
  const place = reading.placeOf(element);
  const level = /^h([1-6])$/.exec(element.name)?.[1];
  const rows = level ? null : rowsIn(element, reading);
  if (level || rows || element.name === "pre") endTabbed(reading);
  if (level) {
    const text = oneLine(textIn(element.children, false));
    if (text === "") return;
    reading.heading = { type: "heading", level: Number(level), text, place };
    reading.blocks.push(reading.heading);
  } else if (rows) addTable(reading, rows);
  else if (element.name === "pre") {
    const firstLine = Number(/\d+/.exec(place));
    for (const block of readLines(textIn(element.children, true), firstLine, type)) reading.blocks.push(block);
  } else {
    const start = reading.blocks.length;
    addNodes(reading, element.children, element.name === "li" ? "item" : type);
    if (type === "item" && /^[uo]l$/.test(element.name))
      indentUnder(reading.blocks[start - 1], reading.blocks.slice(start));
  }
}

const holdsBlock = (node: AnyNode): boolean => isTag(node) && (isBlock(node) || node.children.some(holdsBlock));

function addNodes(reading: Reading, nodes: AnyNode[], type: "paragraph" | "item"): void {
  let run: AnyNode[] = [];
  const endRun = (): void => {
    const first = run.find((node) => isTag(node) || (isText(node) && node.data.trim() !== ""));
    if (first) addLine(reading, textIn(run, reading.keepsSpacing), type, reading.placeOf(first));
    run = [];
  };
  for (const node of nodes) {
    if (isTag(node) && (node.name === "br" || holdsBlock(node))) {
      endRun();
      addElement(reading, node, type);
    } else run.push(node);
  }
  endRun();
}

export function pageBlocks(page: Document, source: PageSource): Block[] {
  const reading: Reading = { ...source, blocks: [], tabbed: [] };
  addNodes(reading, page.children, "paragraph");
  endTabbed(reading);
  return reading.blocks;
}
