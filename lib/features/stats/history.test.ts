import { expect, it } from "vitest";
import { seedStore } from "@/bench/dashboard/seed-store";
import { rollBack } from "@/lib/features/release/roll-back";
import { liveVersion } from "@/lib/store/queries/versions";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";
import { readHistoryAhead } from "./history";

it("counts what has changed since it read ahead, as a process that starts afterwards does", async () => {
  const { db } = await scratchStore();
  await seedStore(db, { calls: 60, agents: 2, generations: 40 });
  // What is kept belongs to one handle on the database.
  const afresh = () => VIEWS.statistics(new Proxy(db, {}), { days: 365 });
  await readHistoryAhead(db, new AbortController().signal);
  const before = await afresh();
  expect(before.candidates.fates.live.value).toBeGreaterThan(0);

  const [one, other] = await db.agent.findMany({ orderBy: { name: "desc" } });
  const { number } = await liveVersion(db, one.id);
  await rollBack({ db, secret: SECRET }, { agentId: one.id, to: 1, seenLive: number }, OWNER);
  const after = await VIEWS.statistics(db, { days: 365 });
  expect(after.rate.total.rollbacks.value).toBe(before.rate.total.rollbacks.value + 1);
  expect(after.candidates.fates.live.value).toBeLessThan(before.candidates.fates.live.value);
  expect(after).toEqual(await afresh());

  await db.agent.delete({ where: { id: other.id } });
  expect(await VIEWS.statistics(db, { days: 365 })).toEqual(await afresh());
});
