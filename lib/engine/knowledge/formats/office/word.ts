import type { Element } from "domhandler";
import { findAll } from "domutils";
import { strFromU8, strToU8, type Unzipped } from "fflate";
import mammoth from "mammoth";
import type { SourceFile } from "@/lib/base/source-file";
import type { Block } from "@/lib/engine/knowledge/block";
import { pageBlocks } from "@/lib/engine/knowledge/formats/html/page-blocks";
import { parsePage } from "@/lib/engine/knowledge/formats/html/parse-page";
import { openArchive, repack } from "./archive";

const HIDDEN_RUN = /<w:(?:vanish|dstrike)(?: w:val="(?:1|true|on)")? ?\/>/g;
/** Word's own styles for a list inside a list are each a list of one level to Mammoth. */
const INNER_LISTS = ["List Bullet", "List Number"].flatMap((style) =>
  [2, 3, 4, 5].map((level) => `p[style-name='${style} ${level}'] => ${"ul|ol > li > ".repeat(level - 1)}ul > li:fresh`),
);

async function toHtml(parts: Unzipped): Promise<string> {
  // Mammoth ignores Word's hidden and double-struck text but keeps strike-through, which is left out in the same way.
  for (const [name, bytes] of Object.entries(parts)) {
    if (name.startsWith("word/")) parts[name] = strToU8(strFromU8(bytes).replace(HIDDEN_RUN, "<w:strike/>"));
  }
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(repack(parts)) },
    { styleMap: ["p[style-name='Title'] => h1:fresh", ...INNER_LISTS], includeEmbeddedStyleMap: false },
  );
  return value;
}

/** A Word file has no fixed pages, so places count its paragraphs and tables. */
function placesIn(body: Element[]): Map<Element, string> {
  const places = new Map<Element, string>();
  let [paragraphs, tables] = [0, 0];
  for (const element of body) {
    if (element.name === "table") {
      tables += 1;
      for (const [index, row] of findAll(({ name }) => name === "tr", element.children).entries()) {
        for (const part of findAll(() => true, [row])) places.set(part, `table ${tables}, row ${index + 1}`);
      }
    } else if (/^(?:p|li|h\d)$/.test(element.name) && !places.has(element)) {
      places.set(element, `paragraph ${++paragraphs}`);
    }
  }
  return places;
}

export async function readWord(file: SourceFile): Promise<Block[]> {
  const page = parsePage(await openArchive(file, "Word", toHtml), file.name);
  const places = placesIn(findAll((element) => element.name !== "table" || element.parent === page, page.children));
  return pageBlocks(page, {
    file: file.name,
    keepsSpacing: true,
    placeOf: (node) => {
      let at: typeof node | null = node;
      while (at && !places.has(at as Element)) at = at.parent;
      return places.get(at as Element) ?? "paragraph 1";
    },
  });
}
