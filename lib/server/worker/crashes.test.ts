import { expect, it } from "vitest";
import { crashRun } from "@/bench/team/crash-run";
import { scratchFolder, scratchUrl } from "@/test/harness/workshop";

it("loses nothing and does nothing twice when its processes are killed", { timeout: 240_000 }, async () => {
  const { kills, faults } = await crashRun(scratchFolder(), await scratchUrl(), 4, 1);
  expect([kills.length, faults]).toEqual([4, []]);
});
