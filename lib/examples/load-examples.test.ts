import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { memoryView } from "@/lib/store/views/memory-view";
import { VIEWS } from "@/test/views";
import { scratchFolder, scratchStore } from "@/test/workshop";
import { loadExamples } from "./load-examples";

const EXAMPLES = join(import.meta.dirname, "../../examples");

it("loads the examples once, with a repair to review and a failure left to repair", async () => {
  const { db } = await scratchStore();
  await loadExamples(db, EXAMPLES);
  const repairs = await db.repair.count();
  await loadExamples(db, EXAMPLES);

  expect((await VIEWS.agents(db, {})).rows.map(({ example }) => example)).toEqual([true, true]);
  expect([await db.repair.count({ where: { recorded: true } }), await db.job.count()]).toEqual([repairs, 0]);
  expect((await memoryView(db, { page: 1 })).rules.map(({ operator }) => operator)).toContain("add_tool_requirement");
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
