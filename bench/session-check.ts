import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { required } from "@/lib/base/invariant";
import { openSessions } from "@/lib/features/accounts/open-sessions";
import { OWNER_ID } from "@/lib/features/accounts/owner";
import { openStore } from "@/lib/store/open-store";

// What it takes to find who a cookie belongs to: npx tsx bench/session-check.ts [checks]
const checks = Number(process.argv[2] ?? 2_000);
const folder = mkdtempSync(join(tmpdir(), "regraft-bench-"));
const store = await openStore(folder);
const sessions = await openSessions(store);
const cookie = (await sessions.start(OWNER_ID))[0]?.split(";")[0];

const times: number[] = [];
const cpuBefore = process.cpuUsage();
while (times.length < checks) {
  const start = performance.now();
  required(await sessions.personOf(cookie), "the owner");
  times.push(performance.now() - start);
}
const { user, system } = process.cpuUsage(cpuBefore);
times.sort((one, other) => one - other);
const at = (share: number): string | undefined => times[Math.floor(checks * share)]?.toFixed(2);
const cpu = ((user + system) / 1000 / checks).toFixed(2);
console.log(`${checks} checks: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, ${cpu} ms of CPU each`);

await store.close();
rmSync(folder, { recursive: true });
