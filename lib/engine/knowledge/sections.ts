import { type Block, GROUP_LEVEL, type TableBlock, type TextBlock } from "./block";
import { withoutAsides } from "./for-callers/asides";

/** The blocks under one heading. `headings` runs from the outermost in, and `title` is the nearest that is not a group's. */
export type Section = { headings: string[]; title: string; blocks: (TextBlock | TableBlock)[] };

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
  let current: Section = { headings: [], title: "", blocks: [] };
  const begin = (level: number, text: string): void => {
    open = open.filter((heading) => heading.level < level);
    if (text !== "") open.push({ level, text: text.replace(/:$/, "") });
    const title = open.findLast((heading) => heading.level !== GROUP_LEVEL)?.text ?? "";
    sections.push(current);
    current = { headings: open.map((heading) => heading.text), title, blocks: [] };
  };
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    const headsSomething =
      next !== undefined && next.type !== "heading" && (next.type === "table" || !actsAsHeading(next));
    if (block.type === "heading") {
      // "Oil change: $49" as a heading is also a fact.
      if (/[$€£] ?\d/.test(block.text)) current.blocks.push({ type: "item", text: block.text, place: block.place });
      begin(block.level, withoutAsides(block.text).text);
    } else if (block.type !== "table" && headsSomething && actsAsHeading(block)) begin(BELOW_EVERY_HEADING, block.text);
    else current.blocks.push(block);
  }
  return [...sections, current].filter((section) => section.blocks.length > 0);
}
