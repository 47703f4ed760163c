import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { OWNER, VIEWS } from "@/test/harness/views";
import { scratchFolder, scratchStore } from "@/test/harness/workshop";
import { addAgent } from "./add-files";
import { loadExamples } from "./load-examples";
import { addExamples, offerExamples, removeExamples } from "./sample-data";

const EXAMPLES = join(import.meta.dirname, "../../../examples");

it("loads the examples once, with a repair to review and a failure left to repair", async () => {
  const { db } = await scratchStore();
  await loadExamples(db, EXAMPLES);
  const repairs = await db.repair.count();
  await loadExamples(db, EXAMPLES);

  expect((await VIEWS.agents(db, {})).rows.map(({ example }) => example)).toEqual([true, true]);
  expect([await db.repair.count({ where: { recorded: true } }), await db.job.count()]).toEqual([repairs, 0]);
  expect((await VIEWS.memory(db, {})).rules.map(({ operator }) => operator)).toContain("add_tool_requirement");
  expect(await db.shapeVector.count()).toBe(0);
  const { rows } = await VIEWS.inbox(db, {});
  expect(rows.map(({ status }) => status)).toEqual(expect.arrayContaining(["needs_review", "new"]));
  const { repair } = await VIEWS.failure(
    db,
    rows.find(({ status }) => status === "needs_review"),
  );
  expect(repair.round.candidates[repair.round.recommended].promotionBlocker).toBeNull();
});

it("replaces an example whose loading was cut off", async () => {
  const { db } = await scratchStore();
  const folder = scratchFolder();
  cpSync(EXAMPLES, folder, { recursive: true });
  rmSync(join(folder, "clinic"), { recursive: true });
  const cutOff = new Proxy(db, { get: (target, table) => (table === "generation" ? undefined : target[table]) });
  await expect(loadExamples(cutOff, folder)).rejects.toThrow();
  expect(await db.agent.count()).toBe(1);

  await loadExamples(db, folder);
  expect([await db.agent.count(), await db.repair.count({ where: { generations: { none: {} } } })]).toEqual([1, 0]);
});

it("removes the examples with what memory learned, and brings them back only when a person asks", async () => {
  const { db } = await scratchStore();
  await offerExamples(db);
  const { agentId } = await addAgent(db, shopFiles());
  await db.agent.update({ where: { id: agentId }, data: { client: "North" } });
  const { rules, links } = await VIEWS.memory(db, {}, { ...OWNER, client: "North" });
  expect([...new Set(rules.map(({ origin }) => origin.agentName)), links]).toEqual(["Another agent", {}]);

  await removeExamples(db, "Owner");
  await offerExamples(db);
  expect(await db.agent.findMany()).toMatchObject([{ id: agentId }]);
  expect([await db.fix.count(), await db.repair.count(), await db.call.count()]).toEqual([0, 0, 5]);
  await addExamples(db);
  expect(await db.agent.count()).toBe(3);
});
