import { expect, it } from "vitest";
import { createRepair, savedSamples } from "@/lib/store/queries/repairs";
import { liveVersion } from "@/lib/store/queries/versions";
import { openWorkshop } from "@/test/harness/workshop";
import { recordRepair } from "./record-repair";

const PASS = { result: "pass", checked: true, reason: "Right.", turn: null };
const NO_REPLY = { result: "inconclusive", reason: "Timed out.", turn: null };

const at = { generation: 0, requests: 1 };
const tried = (key, result, candidate = null) => ({ ...at, type: "try", candidate, caseId: "c", key, try: result });
const proposed = (text) => ({
  ...at,
  type: "proposed",
  candidates: [
    {
      patch: { operator: "append_constraint", node: "prices", text },
      rationale: "",
      writtenBy: "rules",
      fromMemory: false,
    },
  ],
});

async function openRepairs() {
  const { db, addShop } = await openWorkshop();
  const { agentId, failureId, view } = await addShop();
  const open = async () =>
    (await createRepair(db, { failureId, baseVersionId: (await liveVersion(db, agentId)).id })).id;
  return { db, open, view };
}

it("offers a try again to its own repair only, and never an inconclusive one", async () => {
  const { db, open } = await openRepairs();
  const [own, other] = [await open(), await open()];
  const record = recordRepair(db, own);
  await Promise.all([{ ...at, type: "started" }, tried("a", PASS), tried("a", PASS), tried("b", NO_REPLY)].map(record));

  expect(await db.replay.count()).toBe(2);
  expect(await savedSamples(db, own).find("a")).toEqual(PASS);
  expect(await savedSamples(db, own).find("b")).toBeUndefined();
  expect(await savedSamples(db, other).find("a")).toBeUndefined();

  await record(tried("b", PASS));
  expect(await savedSamples(db, own).find("b")).toEqual(PASS);
});

it("does not credit a resumed repair's new patch with the old patch's tries", async () => {
  const { db, open, view } = await openRepairs();
  const record = recordRepair(db, await open());
  const tallies = async () => (await view()).repair.round.candidates.map((candidate) => candidate.tallies);

  await Promise.all([{ ...at, type: "started" }, proposed("Be careful."), tried("a", PASS, 0)].map(record));
  expect(await tallies()).toEqual([{ c: { passes: 1, tries: 1, errors: 0 } }]);
  await Promise.all([{ ...at, type: "started" }, proposed("Be brief.")].map(record));
  expect(await tallies()).toEqual([{}]);
});
