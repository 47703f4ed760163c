// The peak memory of the built `regraft check` on price lists of 10 MB: npx tsx bench/document-memory.ts [program]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "@/lib/base/limits";
import { PROGRAM } from "@/test/harness/program";

const SIZE = 10 * 2 ** 20;
const PARTS = ["Brake pad", "Air filter", "Wiper blade", "Spark plug", "Drive belt", "Head lamp", "Fuel pump"];
const REPORT = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

const price = (row: number, column: number): string =>
  `$${(((row * 7919 + column * 104_729) % 99_900) / 100 + 1).toFixed(2)}`;
const name = (row: number): string => `${PARTS[row % PARTS.length]} ${100_000 + row}`;

const START = { id: "1", type: "startCall", position: { x: 0, y: 0 }, data: { name: "Desk", prompt: "Give prices." } };
const END = { ...START, id: "2", type: "endCall", data: { name: "End", prompt: "Say goodbye." } };
const EDGE = { id: "1-2", source: "1", target: "2", data: { label: "Done", condition: "The caller is done." } };
/** One question names a row, and one fits a seventh of the list. */
const CALL = {
  turns: [name(7), "a fuel pump"].map((thing) => ({ caller: `How much is ${thing}?`, agent: "It is $12.34." })),
};

/** Each list's header, and its row. */
const LISTS: Record<string, [string, (row: number) => string]> = {
  "one price": ["Item,Price", (row) => `${name(row)},${price(row, 0)}`],
  "three prices": ["Item,Sedan,SUV,Van", (row) => `${name(row)},${price(row, 0)},${price(row, 1)},${price(row, 2)}`],
  catalogue: [
    "SKU,Item,Category,Our cost,Price,Stock,Notes",
    (row) => `P-${row},${name(row)},Group ${row % 40},${price(row, 0)},${price(row, 1)},${row % 90},Fits most models`,
  ],
};

const folder = mkdtempSync(join(tmpdir(), "regraft-memory-"));
writeFileSync(join(folder, "workflow.json"), JSON.stringify({ nodes: [START, END], edges: [EDGE] }));
writeFileSync(join(folder, "calls.json"), JSON.stringify(CALL));
for (const [list, [header, rowAt]] of Object.entries(LISTS)) {
  const rows = [header];
  const mostRows = LIMITS.tableCells / header.split(",").length;
  for (let size = 0; size < SIZE && rows.length < mostRows - 1; size += (rows.at(-1)?.length ?? 0) + 1)
    rows.push(rowAt(rows.length));
  const text = rows.join("\n");
  writeFileSync(join(folder, "prices.csv"), text);
  const options = [
    "--judge",
    "values",
    "--workflow",
    "workflow.json",
    "--calls",
    "calls.json",
    "--knowledge",
    "prices.csv",
  ];
  const began = performance.now();
  const { stderr, status } = spawnSync(
    process.execPath,
    ["--import", REPORT, process.argv[2] ?? PROGRAM, "check", ...options],
    { cwd: folder, encoding: "utf8" },
  );
  const [peak, seconds] = [Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024, (performance.now() - began) / 1000];
  console.log(
    `${list}: ${(text.length / 2 ** 20).toFixed(1)} MB, ${rows.length} rows, ${peak.toFixed(0)} MB at the peak, ${seconds.toFixed(1)} s, exit status ${status}`,
  );
}
rmSync(folder, { recursive: true });
