import { randomBytes } from "node:crypto";
import { expect, it } from "vitest";
import { addAgent } from "@/lib/features/agents/add-files";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { scratchStore } from "@/test/harness/workshop";
import { saveCalls } from "./save-calls";

it("keeps each call once, even with an id or a date that a database cannot hold", async () => {
  const { db } = await scratchStore();
  const { agentId } = await addAgent(db, { ...shopFiles(), calls: [] });
  const long = randomBytes(5_000).toString("hex");
  const calls = [
    ["nul\0", undefined],
    ["nul\0", "0000-01-01T00:00:00Z"],
    [`${long}a`, "+020000-01-01T00:00:00Z"],
    [`${long}b`, "2026-03-01T10:00:00Z"],
  ].map(([id, startedAt]) => ({ id, startedAt, simulated: false, context: {}, turns: [] }));
  for (const call of [...calls, ...calls]) await saveCalls(db, agentId, [call]);

  const saved = await db.call.findMany({ orderBy: { id: "asc" } });
  const year = new Date().getUTCFullYear();
  expect(saved.map(({ startedAt }) => startedAt.getUTCFullYear())).toEqual([year, year, year, 2026]);
});
