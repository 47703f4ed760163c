import { selectAll } from "css-select";
import { type AnyNode, type Document, DomHandler, type Element } from "domhandler";
import { findAll, textContent } from "domutils";
import { Parser } from "htmlparser2";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";

/** Code, controls and menus, and what is struck out, such as the price before a sale. */
const NOT_KNOWLEDGE =
  "title, script, style, template, noscript, iframe, object, svg, canvas, select, textarea, nav, s, del, strike, [hidden], dialog:not([open])";
/** The style sheet that strikes these out is seldom saved with the page. */
const STRUCK_CLASSES =
  "[class*=line-through], .strike, .strikethrough, .old-price, .price-old, .was-price, .price-was, [class*=compare-at]";
const HIDING_STYLE =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|font-size\s*:\s*0(?![.\d])|text-decoration(?:-line)?\s*:[^;]{0,40}line-through)/i;
const SIMPLE_SELECTOR = /^(?:[.#]?[a-z_][\w-]*)(?:(?:[.#]| [.#]?| ?> ?[.#]?)[a-z_][\w-]*){0,5}$/i;

class ShallowHandler extends DomHandler {
  constructor(private readonly file: string) {
    super(undefined, { withStartIndices: true });
  }

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > LIMITS.htmlNesting) {
      throw new InputError(this.file, null, `it nests deeper than the limit of ${LIMITS.htmlNesting} elements.`);
    }
    super.onopentag(name, attributes);
  }
}

/** The selectors that the page's own style sheets hide on every screen, so not those inside `@media`. */
function hidingSelectors(css: string): string[] {
  const selectors: string[] = [];
  let [depth, selector] = [0, ""];
  for (const [, text = "", brace] of css.replace(/\/\*.*?(?:\*\/|$)/gs, "").matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{" && depth++ === 0) selector = text.slice(text.lastIndexOf(";") + 1);
    if (brace === "}" && --depth === 0 && HIDING_STYLE.test(text)) selectors.push(selector);
  }
  return selectors
    .flatMap((list) => list.split(",").map((one) => one.trim()))
    .filter((one) => one.length < 100 && SIMPLE_SELECTOR.test(one) && !/^(?:html|body)$/.test(one));
}

/** The page, with everything that a visitor does not read emptied out. */
export function parsePage(html: string, file: string): Document {
  const handler = new ShallowHandler(file);
  new Parser(handler).end(html);
  const page = handler.root;
  const sheets = findAll(({ name, attribs }) => name === "style" && attribs.media !== "print", page.children);
  const hidden = [
    ...selectAll<AnyNode, Element>(
      [NOT_KNOWLEDGE, STRUCK_CLASSES, ...hidingSelectors(textContent(sheets))].join(", "),
      page,
    ),
    ...findAll(({ attribs }) => HIDING_STYLE.test(attribs.style ?? ""), page.children),
  ];
  // Emptied and not removed, so that a struck-out cell does not shift its neighbours under other headings.
  for (const element of hidden) element.children = [];
  return page;
}
