// Each limit on files at a tenth, just under and just over, under caps: npx tsx bench/limits.ts [heap in MB] [limit]
import { checkUnderCap, LIMIT_CASES } from "@/test/fixtures/limit-cases";

const [heapMb = "1024", only] = process.argv.slice(2);
const cap = { heapMb: Number(heapMb), seconds: 300 };
const OUTCOMES = ["read", "read", "refused", "could not tell"];

for (const name of only ? [only] : Object.keys(LIMIT_CASES)) {
  const results: string[] = [];
  for (const share of [0.095, 0.95, 1.05]) {
    const { status, seconds } = await checkUnderCap(name, share, cap);
    results.push(`${share}: ${OUTCOMES[status ?? -1] ?? "PAST A CAP"} in ${seconds.toFixed(1)} s`);
  }
  console.log(name.padEnd(28), results.join(", "));
}
