import { isRecord } from "@/lib/base/parse-json";
import type { Fact } from "@/lib/engine/knowledge/knowledge";
import { type Field, namingField, recordStatements } from "@/lib/engine/knowledge/records";

const MAX_DEPTH = 12;

const NOT_A_VALUE = /(?:^| )(?:id|uuid|code|status|url|token|zip|version|index|page|timestamp|latitude|longitude)$/;

function wordsOfKey(key: string): string {
  return key
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_.-]+/g, " ")
    .toLowerCase();
}

type JsonField = Field & { key: string; json: string };

function fieldsOf(record: Record<string, unknown>): JsonField[] {
  return Object.entries(record)
    .flatMap(([key, value]) =>
      (Array.isArray(value) ? value : [value])
        .filter((item) => typeof item === "string" || typeof item === "number")
        .map((item) => ({ key, label: wordsOfKey(key), text: String(item), json: JSON.stringify(item) })),
    )
    .filter(({ label }) => !NOT_A_VALUE.test(label));
}

function spanOf(written: string, { key, json, text }: JsonField): string {
  const name = JSON.stringify(key);
  return [`${name}: ${json}`, `${name}:${json}`].find((span) => written.includes(span)) ?? text;
}

/** The facts in a tool's result or a call's variables. `title` says what they are about, where the data does not. */
export function jsonFacts(name: string, data: unknown, written: string, title: string): Fact[] {
  const facts: Fact[] = [];
  const visit = (value: unknown, path: string[], owner: string): void => {
    if (path.length > MAX_DEPTH) return;
    if (Array.isArray(value)) for (const item of value) visit(item, [...path, ""], owner);
    if (!isRecord(value)) return;
    const fields = fieldsOf(value);
    const section = path.filter(Boolean);
    for (const { field, ...statement } of recordStatements(fields, owner, section.at(-1) ?? "")) {
      facts.push({
        ...statement,
        section: [...section, owner],
        citation: { name, text: spanOf(written, field), place: null },
      });
    }
    for (const [key, child] of Object.entries(value)) {
      const label = /^(?:data|results?|items?)$/.test(key) ? "" : wordsOfKey(key);
      visit(child, [...path, label], namingField(fields)?.text ?? (label || owner));
    }
  };
  visit(isRecord(data) ? data : { result: data }, [wordsOfKey(name)], title);
  return facts;
}
