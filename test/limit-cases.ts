import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "@/lib/input/limits";
import type { SourceFile } from "@/lib/input/source-file";
import { pdfFile, textFile, wordFile, wordParagraph } from "./documents";
import { PROGRAM } from "./program";
import { BIKE_SHOP, PRICE_LIST, WRONG_CALL } from "./scripted-shop";

type Files = Partial<Record<"workflow" | "calls" | "knowledge", SourceFile>>;

const json = (value: unknown): SourceFile => textFile("input.json", JSON.stringify(value));
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: Math.floor(count) }, (_, index) => make(index));
const toLength = (unit: string, length: number): string => unit.repeat(length / unit.length);
const edge = (index: number, target: string): object => ({
  id: `e${index}`,
  source: "pricing",
  target,
  data: { label: `Way ${index}`, condition: "Asked." },
});
const [TURN] = WRONG_CALL.turns;

/** For each limit, the files that come to a given size. */
export const LIMIT_CASES: Record<string, [limit: number, make: (size: number) => Files | Promise<Files>]> = {
  "workflow size": [
    LIMITS.workflowBytes,
    (size) => ({ workflow: json({ ...BIKE_SHOP, notes: toLength("a ", size) }) }),
  ],
  nodes: [
    LIMITS.nodes,
    (size) => {
      const nodes = times(size, (index) => ({
        id: `n${index}`,
        type: "agentNode",
        position: { x: 0, y: 0 },
        data: { name: `Step ${index}`, prompt: "Help." },
      }));
      return {
        workflow: json({
          nodes: [...BIKE_SHOP.nodes, ...nodes],
          edges: [...BIKE_SHOP.edges, ...nodes.map(({ id }, index) => edge(index, id))],
        }),
      };
    },
  ],
  edges: [
    LIMITS.edges,
    (size) => ({
      workflow: json({ ...BIKE_SHOP, edges: [...BIKE_SHOP.edges, ...times(size, (index) => edge(index, "pricing"))] }),
    }),
  ],
  nesting: [
    LIMITS.nesting,
    (size) => ({
      workflow: textFile(
        "input.json",
        JSON.stringify({ ...BIKE_SHOP, deep: 0 }).replace('"deep":0', `"deep":${"[".repeat(size)}${"]".repeat(size)}`),
      ),
    }),
  ],
  turns: [LIMITS.turnsPerCall, (size) => ({ calls: json({ id: "long", turns: times(size, () => TURN) }) })],
  utterance: [
    LIMITS.charactersPerUtterance,
    (size) => ({ calls: json({ id: "long", turns: [{ ...TURN, agent: toLength("A brake bleed is $90. ", size) }] }) }),
  ],
  "calls as one JSON document": [
    LIMITS.callsFileBytes,
    (size) => ({
      calls: json(
        times(size / JSON.stringify({ id: "1000000", turns: times(5, () => TURN) }).length, (index) => ({
          id: String(1e6 + index),
          turns: times(5, () => TURN),
        })),
      ),
    }),
  ],
  "document size": [
    LIMITS.documentBytes,
    (size) => ({
      knowledge: textFile(
        "input.md",
        PRICE_LIST +
          toLength("\n\nWe look after every bicycle as if it were our own, and tell you what it needs.", size),
      ),
    }),
  ],
  "unpacked size": [
    LIMITS.unpackedBytes.Word,
    (size) => ({ knowledge: wordFile(toLength(wordParagraph("A brake bleed is $45."), size)) }),
  ],
  "table cells": [
    LIMITS.tableCells,
    (size) => ({
      knowledge: textFile(
        "input.csv",
        `Part,Price,Fitted,Used\n${times(size / 4, (index) => `Part ${index},$5,$9,$3`).join("\n")}`,
      ),
    }),
  ],
  "HTML nesting": [
    LIMITS.htmlNesting,
    (size) => ({ knowledge: textFile("input.html", `${"<div>".repeat(size)}A brake bleed is $45.`) }),
  ],
  "PDF pages": [
    LIMITS.pdfPages,
    async (size) => ({
      knowledge: await pdfFile(
        ...times(size, (page): [string, number, number][] => [[`Service ${page} is $45.`, 50, 50 + (page % 600)]]),
      ),
    }),
  ],
};

/** Runs the built `regraft check` on a case at a share of its limit, with its heap and its time capped. */
export async function checkUnderCap(
  name: string,
  share: number,
  cap: { heapMb: number; seconds: number },
): Promise<{ status: number | null; stderr: string; seconds: number }> {
  const [limit, make] = LIMIT_CASES[name] as (typeof LIMIT_CASES)[string];
  const usual = { workflow: json(BIKE_SHOP), calls: json(WRONG_CALL), knowledge: textFile("prices.md", PRICE_LIST) };
  const folder = mkdtempSync(join(tmpdir(), "regraft-limits-"));
  try {
    const options = Object.entries({ ...usual, ...(await make(limit * share)) }).flatMap(([option, file]) => {
      writeFileSync(join(folder, `${option}-${file.name}`), file.bytes);
      return [`--${option}`, `${option}-${file.name}`];
    });
    const program = [`--max-old-space-size=${cap.heapMb}`, PROGRAM];
    const began = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [...program, "check", "--judge", "values", ...options], {
      cwd: folder,
      encoding: "utf8",
      timeout: cap.seconds * 1000,
      stdio: ["ignore", "ignore", "pipe"],
      maxBuffer: 2 ** 28,
    });
    return { status, stderr, seconds: (performance.now() - began) / 1000 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
