import { findValues } from "@/lib/engine/values/find-values";
import type { TextBlock } from "./block";
import type { Fact } from "./knowledge";
import { labelledRow, slashedLabels, slashedRow } from "./line-rows";
import { type Field, recordStatements } from "./records";
import type { Section } from "./sections";
import { proseStatements, type Statement, tidy } from "./statements";
import { tableStatements } from "./table-facts";

const MAX_LABEL_WORDS = 9;
const SEPARATOR = /:\s|:(?=[$€£])|\s?(?:\.\s?){3,}|\s?[…_]{2,}|\s[-–—=]+\s|[—…]|\t| {2,}/;
const VERB =
  /\b(?:is|are|costs?|charges?|have|has|offer|pays?|will|starts?|runs?|gets?|for|at|of|over|under)$|\b(?:is|are|we|you)\b/i;

/** Reads "Oil change: $49", "Oil change .... $49" and "Oil change $49". A sentence gives null. */
function fieldOf(line: string): Field | null {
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

export function factsOf(name: string, { headings, blocks }: Section): Fact[] {
  const title = headings.at(-1) ?? "";
  const facts: Fact[] = [];
  const add = (statement: Statement, text: string, place: string): void => {
    const { subject, qualifier, labelled, related, bound, value } = statement;
    facts.push({
      subject,
      qualifier,
      labelled,
      section: headings,
      related,
      bound,
      value,
      citation: { name, text, place },
    });
  };
  const fields: (Field & { block: TextBlock })[] = [];
  let sizes = slashedLabels(title);
  for (const written of blocks) {
    const row = written.type === "table" ? null : (labelledRow(written.text) ?? slashedRow(written.text, sizes));
    if (!row && written.type !== "table") sizes = slashedLabels(written.text) ?? sizes;
    const block =
      row && written.type !== "table"
        ? { type: "table" as const, columns: row.columns, rows: [{ ...written, cells: row.cells }] }
        : written;
    if (block.type === "table") {
      for (const statement of tableStatements(block, headings)) {
        add(statement, statement.row.text ?? statement.row.cells.join(" | "), statement.row.place);
      }
      continue;
    }
    const field = fieldOf(block.text);
    if (field) fields.push({ ...field, block });
    else for (const statement of proseStatements(block.text)) add(statement, statement.sentence, block.place);
  }
  for (const statement of recordStatements(fields, title, headings.join(" ")))
    add(statement, statement.field.block.text, statement.field.block.place);
  return facts;
}
