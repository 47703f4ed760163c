// Kills the server or a worker at random moments of imports, repairs, uploads and releases, and checks what is left.
// Build first, then: npx tsx bench/crashes.ts [kills] [seed] [sqlite|postgresql]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startCluster } from "@/scripts/postgres-cluster.mjs";
import { crashRun } from "./team/crash-run";

const [count = "100", seed = "1", only] = process.argv.slice(2);

for (const dialect of only ? [only] : ["sqlite", "postgresql"]) {
  const cluster = dialect === "postgresql" ? await startCluster({ durable: true }) : null;
  const folder = mkdtempSync(join(tmpdir(), "regraft-crashes-"));
  try {
    const { kills, faults } = await crashRun(folder, cluster?.url ?? "", Number(count), Number(seed));
    console.log(`${dialect}: ${kills.length} kills, ${faults.length} faults`);
    for (const hit of new Set(kills.toSorted())) console.log(`  ${kills.filter((kill) => kill === hit).length} ${hit}`);
    for (const fault of faults) console.log(`  ${fault}`);
    if (faults.length > 0 || kills.length < Number(count)) process.exitCode = 1;
  } finally {
    cluster?.remove();
    rmSync(folder, { recursive: true });
  }
}
