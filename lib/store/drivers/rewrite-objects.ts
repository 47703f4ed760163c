import { jsonWithoutCards, withoutCards } from "@/lib/base/privacy/cards";
import { withQuotedNodes } from "./quoted-nodes";
import { answersWithFindings, findingWithFindings, verdictWithFindings } from "./several-findings";
import { quoted, type Row, type Sql } from "./sql";

/** Brings the objects in one column to a new shape. `key` names the table's primary key. With `isText`, it holds no JSON. */
export type Rewrite = { table: string; key: string[]; column: string; isText?: true; to(old: never): unknown };

const EARLIER_GATE = "An earlier release replayed it, and did not compare wording or test routes. Replay it again.";

/** By the name of the migration whose SQL they follow. Each is written for that day's shapes, and imports none of today's. */
export const REWRITES: Record<string, Rewrite[]> = {
  "0003_several_findings": [
    { table: "Verdict", key: ["callId", "turn"], column: "finding", to: findingWithFindings },
    { table: "Verdict", key: ["callId", "turn"], column: "judged", to: verdictWithFindings },
    { table: "Correction", key: ["callId", "turn"], column: "original", to: verdictWithFindings },
    { table: "Ask", key: ["id"], column: "answers", to: answersWithFindings },
  ],
  "0004_gate_evidence": [
    {
      table: "Candidate",
      key: ["id"],
      column: "decision",
      to: (decision: { outcome: string; caveats: string[] }) => ({
        ...decision,
        caveats: [...decision.caveats, ...(decision.outcome === "survived" ? [EARLIER_GATE] : [])].map((text) => ({
          kind: "other",
          text,
        })),
      }),
    },
  ],
  "0005_callers_and_copies": [
    { table: "Review", key: ["candidateId", "number"], column: "note", isText: true, to: withoutCards },
    { table: "Repair", key: ["id"], column: "hint", isText: true, to: withoutCards },
    { table: "Release", key: ["versionId"], column: "why", isText: true, to: withoutCards },
    { table: "AuditEvent", key: ["id"], column: "why", isText: true, to: withoutCards },
    { table: "Correction", key: ["callId", "turn"], column: "truth", isText: true, to: withoutCards },
    {
      table: "Agent",
      key: ["id"],
      column: "toolSamples",
      to: (samples: { arguments: string | null; result: string }[]) =>
        samples.map((sample) => ({
          ...sample,
          arguments: sample.arguments && jsonWithoutCards(sample.arguments),
          result: jsonWithoutCards(sample.result),
        })),
    },
    { table: "Ask", key: ["id"], column: "lines", isText: true, to: jsonWithoutCards },
    { table: "Ask", key: ["id"], column: "answers", isText: true, to: jsonWithoutCards },
  ],
  "0010_failure_titles": [{ table: "Failure", key: ["id"], column: "title", isText: true, to: withQuotedNodes }],
};

const PAGE_ROWS = 500;

/** One statement for the page, since a round trip for each row would take minutes. Each of `rows` is a key and its JSON. */
async function writePage(sql: Sql, { table, key, column }: Rewrite, rows: unknown[][]): Promise<void> {
  let slots = 0;
  // PostgreSQL takes a parameter in a list of values for text.
  const slotOf = (value: unknown): string => `CAST($${++slots} AS ${typeof value === "number" ? "INTEGER" : "TEXT"})`;
  const values = rows.map((row) => `(${row.map(slotOf)})`);
  const isSame = key.map((name, index) => `${quoted(table)}.${quoted(name)} = page.column${index + 1}`).join(" AND ");
  await sql.query(
    `UPDATE ${quoted(table)} SET ${quoted(column)} = page.column${key.length + 1} FROM (VALUES ${values}) AS page WHERE ${isSame}`,
    rows.flat(),
  );
}

export async function rewriteObjects(sql: Sql, rewrite: Rewrite): Promise<void> {
  const { table, key, column, isText, to } = rewrite;
  const [keys, json] = [key.map(quoted).join(), quoted(column)];
  const keyOf = (row: Row): unknown[] => key.map((name) => row[name]);
  for (let last: Row | undefined; ; ) {
    const after = last ? `AND (${keys}) > (${key.map((_, index) => `$${index + 1}`)})` : "";
    const page = `SELECT ${keys}, ${json} FROM ${quoted(table)} WHERE ${json} IS NOT NULL ${after} ORDER BY ${keys} LIMIT ${PAGE_ROWS}`;
    const rows = await sql.query(page, last && keyOf(last));
    const changed = rows.flatMap((row) => {
      const old = String(row[column]);
      const next = isText ? to(old as never) : JSON.stringify(to(JSON.parse(old) as never));
      return next === old ? [] : [[...keyOf(row), next]];
    });
    if (changed.length > 0) await writePage(sql, rewrite, changed);
    last = rows[PAGE_ROWS - 1];
    if (!last) return;
  }
}
