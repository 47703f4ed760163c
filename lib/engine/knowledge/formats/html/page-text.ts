import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { textContent } from "domutils";

const INLINE = new Set(
  "a abbr b bdi big br cite code data del em font i img ins label mark q s small span strike strong sub sup time u wbr".split(
    " ",
  ),
);

export const isBlock = (node: Element): boolean => !INLINE.has(node.name);

export const childElements = (element: Element): Element[] => element.children.filter(isTag);

/** A raised number after a price is its cents or a footnote's mark, and never more digits of the price. */
function raised(text: string, before: string): string {
  if (/^\.?\d\d$/.test(text) && /(?<![.,]\d?)\d$/.test(before)) return `.${text.slice(-2)}`;
  if (/^\d\d$/.test(text) && /\d[.,]$/.test(before)) return text;
  if (/^[23]$/.test(text) && /\b(?:m|ft)$/.test(before)) return text;
  return /^\[?\d+\]?$/.test(text) ? "" : text;
}

/** The text of the nodes, with a line break wherever a browser starts a new line. */
export function textIn(nodes: AnyNode[], keepsSpacing: boolean): string {
  const pieces: string[] = [];
  const visit = (node: AnyNode): void => {
    if (isText(node)) pieces.push(keepsSpacing ? node.data : node.data.replace(/\s+/g, " "));
    if (!isTag(node)) return;
    const before = pieces.at(-1)?.slice(-5) ?? "";
    if (node.name === "sup") {
      pieces.push(raised(textContent(node).trim(), before));
      return;
    }
    if (node.name === "br" || isBlock(node)) pieces.push("\n");
    // Styles set neighbouring spans apart, with no space between them in the source.
    else if (node.name === "span" && node.prev && isTag(node.prev) && /[\p{L}\d]$/u.test(before)) {
      const text = textContent(node);
      pieces.push(
        /^\d\d$/.test(text) && /cent|fraction/i.test(node.attribs.class ?? "") ? "." : /^[.,]/.test(text) ? "" : " ",
      );
    }
    node.children.forEach(visit);
    if (isBlock(node)) pieces.push("\n");
  };
  nodes.forEach(visit);
  return pieces.join("");
}
