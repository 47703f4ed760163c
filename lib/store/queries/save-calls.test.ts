import { randomBytes } from "node:crypto";
import { expect, it } from "vitest";
import { addAgent } from "@/lib/features/agents/add-files";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { scratchStore } from "@/test/harness/workshop";
import { saveCalls } from "./save-calls";
import { addVersion, liveVersion } from "./versions";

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

it("puts each call on the version that was live when it began, and an older one on the first", async () => {
  const { db } = await scratchStore();
  const { agentId } = await addAgent(db, { ...shopFiles(), calls: [] });
  const first = await liveVersion(db, agentId);
  await db.version.update({ where: { id: first.id }, data: { createdAt: new Date("2026-01-01") } });
  for (const number of [2, 3])
    await addVersion(db, {
      agentId,
      number,
      hash: "",
      workflow: first.workflow,
      fixes: [],
      createdAt: new Date(`2026-0${number}-01`),
    });
  const callOn = (day) => ({ id: day, startedAt: `${day}T10:00:00Z`, simulated: false, context: {}, turns: [] });
  await saveCalls(db, agentId, ["2026-03-02", "2026-02-02"].map(callOn));
  await saveCalls(db, agentId, ["2026-03-03", "2025-12-02", "2026-01-02"].map(callOn));

  const saved = await db.call.findMany({ orderBy: { name: "asc" }, include: { version: true } });
  expect(saved.map(({ version }) => version.number)).toEqual([1, 1, 2, 3, 3]);
});
