import { expect, it } from "vitest";
import { removeAgent } from "@/lib/features/agents/manage-agent";
import { promote } from "@/lib/features/release/promote";
import { rollBack } from "@/lib/features/release/roll-back";
import { replayOnLive } from "@/lib/features/repair/replay-again";
import { editPatch } from "@/lib/features/review/edit-patch";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { exportRows } from "./export-rows";
import { sendWeeklySummary } from "./weekly-summary";

const WEEK = 7 * 86_400_000;

it("follows three candidates through a second replay, a rejection, an edit, a promotion and a rollback", async () => {
  const { db, keys, work, repairedShop } = await openWorkshop();
  const { agentId, survivor, view } = await repairedShop();
  const statistics = (person) => VIEWS.statistics(db, {}, person);
  const fates = async (person) => {
    const counted = Object.entries((await statistics(person)).candidates.fates);
    return Object.fromEntries(counted.flatMap(([fate, { value }]) => (value > 0 ? [[fate, value]] : [])));
  };
  const shown = async () => (await view()).repair.round.candidates.find(({ letter }) => letter === survivor.letter);
  expect(await fates()).toEqual({ failed: 2, passed: 1 });
  expect((await VIEWS.statisticsWaiting(db, {})).count.value).toBe(1);
  expect(await statistics()).toMatchObject({
    candidates: { reasons: { failed: [{ label: "Did not fix it", value: 2 }] } },
    spend: { repairs: { jobs: { value: 1 }, requests: { value: (await db.repair.findFirst()).requests } } },
  });

  await replayOnLive(db, (await view()).repair.id);
  await work();
  expect(await db.candidate.count()).toBe(6);
  expect(await fates()).toEqual({ failed: 2, passed: 1 });

  const { id: candidateId } = await shown();
  await reviewCandidate(db, { candidateId, seen: 0, judgement: "rejected", reason: "Wrong tone", note: "" }, "Owner");
  expect(await fates()).toEqual({ failed: 2, refused: 1 });

  await editPatch(
    db,
    { candidateId, text: "Kindly call retrieve_from_knowledge_base first.", confirmed: true },
    "Owner",
  );
  await work();
  await promote(keys, { candidateId: (await shown()).id, seenLive: 1, documentIds: [] }, OWNER);
  expect(await fates()).toEqual({ failed: 2, refused: 1, live: 1 });
  const [latest] = (await VIEWS.lineage(db, { id: agentId })).rows;
  const offspring = latest.rounds.flatMap(({ candidates }) => candidates);
  expect(offspring.map(({ fate }) => fate).sort()).toEqual(["failed", "failed", "live", "refused"]);
  expect(offspring.find(({ fate }) => fate === "live")).toMatchObject({ became: 2, edited: true });

  await rollBack(keys, { agentId, to: 1, seenLive: 2 }, OWNER);
  expect(await fates()).toEqual({ failed: 2, refused: 1, removed: 1 });
  expect(await statistics()).toMatchObject({
    candidates: { edited: { part: { value: 1 }, whole: { value: 1 } } },
    fixes: { count: { value: 1 } },
    rate: { total: { promotions: { value: 1 }, rollbacks: { value: 1 }, wrong: { value: 1 }, checked: { value: 5 } } },
  });

  const outsider = { ...OWNER, role: "viewer", client: "Another client" };
  const linesOf = async (person, address) =>
    (await (await exportRows({ ...keys, person }, address)).text()).trim().split("\r\n");
  expect(await fates(outsider)).toEqual({});
  for (const [list, rows] of Object.entries({
    candidates: 4,
    calls: 5,
    releases: 2,
    fixes: 1,
    spend: await db.spend.count({ where: { jobId: { not: null } } }),
  })) {
    expect(await linesOf(OWNER, { list })).toHaveLength(1 + rows);
    expect(await linesOf(outsider, { list })).toHaveLength(1);
  }
  await expect(linesOf(outsider, { agentId })).rejects.toThrow("not allowed");

  await db.channel.create({ data: { kind: "slack", name: "Team", host: "", sealedUrl: "" } });
  await db.channel.create({
    data: { kind: "slack", name: "Client", host: "", sealedUrl: "", clients: '["Another client"]' },
  });
  const nextWeek = new Date(Date.now() + WEEK);
  for (const now of [new Date(), new Date(), nextWeek, nextWeek]) await sendWeeklySummary(db, now);
  const summaries = await db.alert.findMany({ where: { topic: "summary" }, orderBy: { text: "asc" } });
  expect(summaries.map(({ text }) => text.split("\n")[1])).toEqual([
    "Patches rejected: 3 of 4; 2 by replay, 1 by people. Not enough evidence: 0.",
  ]);

  await removeAgent(db, agentId, "Owner");
  expect(await fates()).toEqual({});
  expect([await db.call.count(), await db.candidate.count(), await db.transcript.count()]).toEqual([0, 0, 0]);
  expect(await db.auditEvent.findMany({ where: { kind: "deletion" } })).toMatchObject([
    { summary: "Removed the agent Bike shop." },
  ]);
});

it("counts a rejection that follows a rollback, with the reviewer's note in the rows and the export", async () => {
  const { db, keys, repairedShop } = await openWorkshop();
  const { agentId, survivor } = await repairedShop();
  await promote(keys, { candidateId: survivor.id, seenLive: 1, documentIds: [] }, OWNER);
  await rollBack(keys, { agentId, to: 1, seenLive: 2 }, OWNER);
  const rejection = { judgement: "rejected", reason: "Wrong tone", note: "Too curt" };
  await reviewCandidate(db, { candidateId: survivor.id, seen: 0, ...rejection }, "Designer");
  expect((await VIEWS.statistics(db, {})).candidates.reasons.refused).toMatchObject([
    { label: "Wrong tone", value: 1 },
  ]);
  const address = { list: "candidates", fate: "refused" };
  expect((await VIEWS.statisticsRows(db, address)).rows).toMatchObject([
    { href: `/patches/${survivor.id}`, cells: expect.arrayContaining(["Designer", "Too curt"]) },
  ]);
  expect(await (await exportRows({ ...keys, person: OWNER }, address)).text()).toContain("Too curt");
});
