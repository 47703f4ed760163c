import { isRecord } from "@/lib/base/parse-json";
import { numberText, oneLine } from "@/lib/engine/knowledge/formats/tables/cells";

/** Keys whose value names the record, best first, and keys whose value is running text. */
export const TITLE_KEYS = ["title", "heading", "question", "q", "name", "service", "item", "product", "model"];
export const BODY_KEY = /^(?:text|content|page_?content|body|answer|a|markdown)$/i;

const isScalar = (value: unknown): boolean => typeof value !== "object" || value === null;
export const isLeaf = (value: unknown): boolean => isScalar(value) || (Array.isArray(value) && value.every(isScalar));

/** `price_usd` and `priceUsd` as words. A key that has spaces is words already. */
export function labelOf(key: string): string {
  return oneLine(key.includes(" ") ? key : key.replace(/_+|(?<=\p{Ll})(?=\p{Lu})/gu, " "));
}

export function pathTo(path: string, key: string | number): string {
  return /^[a-z_]\w*$/i.test(String(key)) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}

export function leafText(value: unknown): string {
  if (Array.isArray(value)) return value.map(leafText).filter(Boolean).join("; ");
  if (typeof value === "number") return numberText(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  return oneLine(String(value ?? ""));
}

/** A record as one table row, by column heading. Null if it holds running text or further records in a list. */
export function rowOf(record: unknown): Map<string, string> | null {
  if (!isRecord(record)) return null;
  const row = new Map<string, string>();
  for (const [key, value] of Object.entries(record)) {
    if (BODY_KEY.test(key) && typeof value === "string") return null;
    const inner = isLeaf(value) ? new Map([["", leafText(value)]]) : rowOf(value);
    if (!inner) return null;
    for (const [label, text] of inner) row.set(`${labelOf(key)} ${label}`.trim(), text);
  }
  return row;
}
