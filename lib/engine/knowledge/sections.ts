import type { Block, TableBlock, TextBlock } from "./block";

/** The blocks under one heading. `headings` runs from the outermost in. */
export type Section = { headings: string[]; blocks: (TextBlock | TableBlock)[] };

const BELOW_EVERY_HEADING = 100;

/** Plain text has no headings, but a short line such as "BRAKES", "Oil changes:" or a question does their job. */
function actsAsHeading({ type, text }: TextBlock): boolean {
  if (text.endsWith("?")) return text.length <= 120;
  if (text.length > 60 || /[$€£]|\d\d|: .|\d$/.test(text)) return false;
  return text.endsWith(":") || (type === "paragraph" && !/[.!,]$/.test(text) && text.split(" ").length <= 5);
}

export function sectionsOf(blocks: Block[]): Section[] {
  const sections: Section[] = [];
  let open: { level: number; text: string }[] = [];
  let current: Section = { headings: [], blocks: [] };
  const begin = (level: number, text: string): void => {
    open = [...open.filter((heading) => heading.level < level), { level, text: text.replace(/:$/, "") }];
    sections.push(current);
    current = { headings: open.map((heading) => heading.text), blocks: [] };
  };
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    const headsSomething =
      next !== undefined && next.type !== "heading" && (next.type === "table" || !actsAsHeading(next));
    if (block.type === "heading") {
      // "Oil change: $49" as a heading is also a fact.
      if (/[$€£] ?\d/.test(block.text)) current.blocks.push({ type: "item", text: block.text, place: block.place });
      begin(block.level, block.text);
    } else if (block.type !== "table" && headsSomething && actsAsHeading(block)) begin(BELOW_EVERY_HEADING, block.text);
    else current.blocks.push(block);
  }
  return [...sections, current].filter((section) => section.blocks.length > 0);
}
