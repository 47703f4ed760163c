import { LRUCache } from "lru-cache";
import { DateTime } from "luxon";
import { isRecord } from "@/lib/base/parse-json";
import { instantIn } from "@/lib/engine/check/clock";
import { type MoneyRole, namesMoney, rolesIn } from "@/lib/engine/check/values/money-roles";
import type { Known } from "@/lib/engine/check/values/standing";
import { valueKeys, WEEKDAYS } from "@/lib/engine/check/values/terms";
import type { Citation } from "@/lib/engine/check/verdict";
import { fieldStatements, proseStatements } from "@/lib/engine/knowledge/statements";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { contentWords } from "@/lib/engine/knowledge/words";
import { findValues } from "@/lib/engine/values/find-values";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import type { Value } from "@/lib/engine/values/value";
import { wordsOfName } from "@/lib/engine/workflow/function-names";

/** One value in a tool's result or in the call's variables. */
export type Field = Known & {
  /** Set when the value says which zone it is in. */
  instant?: DateTime;
  labelTerms: string[];
  roles: MoneyRole[];
  /** The ids, times and words by which a reply can name its record. */
  record: ReadonlySet<string>;
  /** It may bear a time or a day out, and never contradicts one: it stands in a sentence, or its zone is unknown. */
  isLoose: boolean;
};

const MAX_DEPTH = 12;
const MAX_NAME = 60;
const MAX_FIELDS = 5_000;
const NOT_A_VALUE =
  /(?:^| )(?:ids?|uuid|code|url|token|zip|version|index|page|latitude|longitude|offset|email|last ?(?:four|4)|status|(?<!phone |contact |callback |mobile )number)$/;
const COUNTS = /\b(?:seats|bag(?:gage)?s|count|quantity|qty|nights|items|passengers|guests|available|stops)\b/;
const WRAPPER = /^(?:data|results?|items?|response|payload)$/;

/** "HAT229" is also said "H A T two two nine", so an id counts by its digits. */
const ID = /(?<![$€£\d.,:])\d{3,}(?![\d:]|[.,]\d)|\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{4,}\b/g;

const known = new LRUCache<string, string[]>({ max: 20_000 });

/** Ids, times and dates name one record for sure, where a word may fit many. */
export const isKey = (term: string): boolean => /[#:]/.test(term);

/** All by which a text can name a record or a field. Values of the kind `except` are left out, lest one vouch for itself. */
export function namesIn(text: string, except = ""): string[] {
  const cached = known.get(except + text);
  if (cached) return cached;
  const values = findValues(text).filter(({ kind }) => kind !== "number" && kind !== "count");
  const rest = values.reduce((left, value) => left.replace(value.text, " , "), text);
  const ids = withDigits(rest.replaceAll("_", " ")).digits.replaceAll("~", "").match(ID) ?? [];
  const moments = values.filter(({ kind }) => (kind === "time" || kind === "date") && kind !== except);
  const plain = wordsOfName(rest).replace(/\w*\d\w*/g, " ");
  const digits = ids.flatMap((id) => [id, ...(id.match(/\d{3,}/g) ?? [])]).map((id) => `#${id}`);
  const names = [
    ...new Set([...digits, ...moments.flatMap(valueKeys), ...subjectWords(plain), ...contentWords(plain)]),
  ];
  known.set(except + text, names);
  return names;
}

type Place = { key: string; parent: string; path: string; row: ReadonlySet<string> };

/** A time in UTC may fall on another day for the caller. */
function weekdayOf(text: string): string[] {
  const date = /^\d{4}-\d\d-\d\d(?!.*Z$)/.exec(text)?.[0];
  return date ? WEEKDAYS.slice(DateTime.fromISO(date).weekday - 1).slice(0, 1) : [];
}

/** A record is also named by what it alone holds, as an offer is by its one flight. */
function ownNames(record: Record<string, unknown>, depth = 0): string[] {
  return Object.entries(record).flatMap(([key, value]) => {
    const only = Array.isArray(value) && value.length === 1 ? value[0] : value;
    if (isRecord(only)) return depth < 2 ? ownNames(only, depth + 1).filter(isKey) : [];
    const isName = typeof only === "string" ? only.length <= MAX_NAME : /(?:id|number)$/i.test(key);
    return isName && key !== "status" ? [...namesIn(String(only)), ...weekdayOf(String(only))] : [];
  });
}

function valuesIn(text: string, label: string): { value: Value; label: string; isLoose: boolean }[] {
  if (text.split(" ").length > 6)
    return proseStatements(text).map(({ value, subject, qualifier }) => ({
      value,
      label: `${subject} ${qualifier ?? ""}`,
      isLoose: true,
    }));
  // A refund may be written as a negative payment, and a credit as a negative balance.
  if (/^-\d/.test(text) && /\bbalance\b/.test(label)) return valuesIn(text.slice(1), "credit");
  return fieldStatements(text.replace(/^-(?=\d)/, ""), [label]).flatMap(({ value }) => {
    const isBare = ["number", "amount"].includes(value.kind) && !value.unit;
    const kind = !isBare ? value.kind : namesMoney(label) ? "amount" : COUNTS.test(label) ? "count" : value.kind;
    // "737-700" is a name, and no range.
    return kind === "number" && value.upper ? [] : { value: { ...value, kind }, label, isLoose: false };
  });
}

/** `about` names what the data is about where it does not say, as a tool's name and arguments do. */
export function fieldsOf(
  source: Pick<Citation, "source" | "name">,
  data: unknown,
  written: string,
  about: string[],
): Field[] {
  const fields: Field[] = [];
  function add(leaf: string | number, { key, parent, path, row }: Place): void {
    const name = `${parent} ${wordsOfName(key)}`.trim();
    if (NOT_A_VALUE.test(name) || fields.length >= MAX_FIELDS) return;
    const [text, pair] = [String(leaf), `${JSON.stringify(key)}: ${JSON.stringify(leaf)}`];
    const citation = { ...source, text: written.includes(pair) ? pair : text, place: null };
    // The entries of one table, such as `prices`, are as alike as one field of several records.
    const [instant, column] = [instantIn(text), parent ? path : `${path}/${key}`];
    for (const { value, label, isLoose } of valuesIn(text, name)) {
      const labelTerms = namesIn(label).filter((term) => !isKey(term));
      fields.push({
        value,
        bound: null,
        record: row,
        column,
        label,
        citation,
        instant,
        labelTerms,
        get terms() {
          return [...row, ...labelTerms];
        },
        roles: rolesIn(label),
        isLoose,
      });
    }
  }
  function visit(value: unknown, place: Place, depth: number): void {
    if (depth > MAX_DEPTH) return;
    if (typeof value === "string" || typeof value === "number") add(value, place);
    else if (Array.isArray(value)) for (const item of value) visit(item, place, depth + 1);
    else if (isRecord(value)) {
      const entries = Object.entries(value);
      const own = WRAPPER.test(place.key) ? "" : place.key;
      // In `prices: {economy: 112}` the two names make one label.
      const isTable = entries.every(([, child]) => typeof child === "number" || child === null);
      const row = new Set([...place.row, ...ownNames(value), ...(isTable ? [] : namesIn(own))]);
      const isTaken =
        value.available === false ||
        (typeof value.status === "string" && /^(?:taken|unavailable|full)$/i.test(value.status));
      const path = `${place.path}/${/\d/.test(own) ? "" : own}`;
      for (const [key, child] of entries)
        visit(child, { key, parent: isTaken ? "unavailable" : isTable ? wordsOfName(own) : "", path, row }, depth + 1);
    }
  }
  visit(data, { key: "", parent: "", path: source.name, row: new Set(about.flatMap((text) => namesIn(text))) }, 0);
  return fields;
}
