import { findValues } from "@/lib/engine/values/find-values";
import type { TableBlock, TableRow, TextBlock } from "./block";
import { withoutAsides } from "./for-callers/asides";
import { namingColumns } from "./for-callers/row-names";
import type { Fact, FactRows } from "./knowledge";
import { labelledRow, slashedLabels, slashedRow } from "./line-rows";
import { type Field, namingField, recordStatements } from "./records";
import type { Section } from "./sections";
import { factOf, proseStatements, tidy } from "./statements";
import { rowReader } from "./table-facts";

const MAX_LABEL_WORDS = 9;
const SEPARATOR = /:\s|:(?=[$€£])|\s?(?:\.\s?){3,}|\s?[…_]{2,}|\s[-–—=]+\s|[—…]|\t| {2,}/;
const EXTRA = /\+ ?\D{0,3}\d|\b(?:add|extra|more|additional|surcharge|supplement|upgrade)\b/i;
const VERB =
  /\b(?:is|are|costs?|charges?|have|has|offer|pays?|will|starts?|runs?|gets?|for|at|of|over|under)$|\b(?:is|are|we|you)\b/i;

/** Reads "Oil change: $49", "Oil change .... $49" and "Oil change $49". A sentence gives null. */
export function fieldOf(line: string): Field | null {
  if (line.length > 400 || /^(?:a|answer|note|tip|important): /i.test(line)) return null;
  const separator = SEPARATOR.exec(line);
  const amount = findValues(line).find(
    ({ kind, end }) => kind === "amount" || (kind === "number" && end === line.length),
  );
  const isSeparated =
    separator &&
    !(amount && amount.start < separator.index && !/(?:over|under|up to|than) $/i.test(line.slice(0, amount.start)));
  const at = isSeparated ? separator.index : amount?.start;
  // A price alone on its line, as on a pricing card, is the price of its heading.
  if (at === 0 && !isSeparated && line.split(" ").length <= 4) return { label: "Price", text: line };
  if (!at) return null;
  const label = tidy(line.slice(0, at));
  const text = line.slice(at + (isSeparated ? separator[0].length : 0)).trim();
  const isSentence = isSeparated
    ? /\b(?:is|are|we|you)\b|\w{4}\. /i.test(label)
    : VERB.test(label) || /[.!]$|, /.test(text) || / from$/.test(label);
  return isSentence || label === "" || label.split(" ").length > MAX_LABEL_WORDS ? null : { label, text };
}

/** What an item calls the thing that the lines under it are about. A sentence calls it nothing. */
function nameIn(item: string): string | null {
  const field = fieldOf(item);
  if (field) return namingField([field]) ? field.text : field.label;
  return /[.!?:]$/.test(item) || item.split(" ").length > MAX_LABEL_WORDS ? null : item;
}

const priceIn = (text: string): number | undefined =>
  findValues(text).find(({ kind }) => kind === "amount")?.readings[0];

/** "Oat milk: $0.80" under "Latte: $5.50" is paid on top of the latte, and is not the price of one. */
function isAnExtra(item: string, parent: string): boolean {
  const [own, parents] = [priceIn(item), priceIn(parent)];
  return own !== undefined && parents !== undefined && (own <= parents / 2 || EXTRA.test(item));
}

/** "Members: $42" under "Reflexology: $52" is the price of "Reflexology, Members". */
function fullLabel({ label }: Field, { text, under = [] }: TextBlock): string {
  const parents = under.map((item) => withoutAsides(item).text);
  if (parents.some((parent) => isAnExtra(text, parent))) return label;
  return [...parents.flatMap((parent) => nameIn(parent) ?? []), label].join(", ");
}

function tableOf(columns: string[], row: TableRow): TableBlock {
  return { type: "table", columns, rows: [row], naming: namingColumns([row], columns) };
}

export const asRows = (facts: Fact[]): FactRows => ({ count: facts.length, at: (row) => facts.slice(row, row + 1) });

export function* eachFact(all: FactRows[]): Generator<Fact> {
  for (const rows of all) for (let row = 0; row < rows.count; row += 1) yield* rows.at(row);
}

export function factsOf(name: string, { headings, blocks }: Section): FactRows[] {
  const title = headings.at(-1) ?? "";
  const all: FactRows[] = [];
  const fields: (Field & { block: TextBlock })[] = [];
  let sizes = slashedLabels(title);
  for (const written of blocks) {
    const row = written.type === "table" ? null : (labelledRow(written.text) ?? slashedRow(written.text, sizes));
    if (!row && written.type !== "table") sizes = slashedLabels(written.text) ?? sizes;
    const block = row && written.type !== "table" ? tableOf(row.columns, { ...written, cells: row.cells }) : written;
    if (block.type === "table") {
      const read = rowReader(name, block, headings);
      all.push({ count: block.rows.length, at: (at) => read(block.rows[at] as TableRow).flat() });
      continue;
    }
    const field = fieldOf(block.text);
    if (field) fields.push({ ...field, label: fullLabel(field, block), block });
    const stated = (field ? [] : proseStatements(block.text)).map((statement) =>
      factOf(statement, headings, { name, text: statement.sentence, place: block.place }),
    );
    if (stated.length > 0) all.push(asRows(stated));
  }
  const labelled = recordStatements(fields, title, headings.join(" ")).map(({ field: { block }, ...statement }) =>
    factOf(statement, headings, { name, text: block.text, place: block.place }),
  );
  return [...all, asRows(labelled)];
}
