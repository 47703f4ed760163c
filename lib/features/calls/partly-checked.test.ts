import { expect, it } from "vitest";
import { passed, spanIn } from "@/test/fixtures/several-findings";
import { saveVerdicts } from "@/test/harness/save-verdicts";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";

it("calls a call correct only when all of it was checked, and keeps one that was partly checked in every rate", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  const leaving =
    (checked) =>
    (verdict, { reply }) =>
      passed(verdict, { checked, unchecked: [spanIn(reply, "is")] });
  await saveVerdicts(db, { name: "good-0" }, (verdict) => passed(verdict));
  await saveVerdicts(db, { name: { in: ["good-1", "good-2"] } }, leaving(true));
  await saveVerdicts(db, { name: "good-3" }, leaving(false));

  const { calls, rows } = await VIEWS.calls(db, { agentId, status: "partly_checked" });
  expect(calls).toMatchObject({ wrong: 1, correct: 1, partly_checked: 2, nothing_to_check: 1 });
  expect(rows.map(({ name }) => name).sort()).toEqual(["good-1", "good-2"]);
  const rate = { wrong: 1, checked: 4 };
  expect(await VIEWS.agents(db, {})).toMatchObject({ rows: [{ calls: rate }] });
  expect(await VIEWS.timeline(db, { id: agentId })).toMatchObject({ rows: [{ calls: rate }] });
  expect((await VIEWS.statistics(db, {})).rate.total).toMatchObject({ wrong: { value: 1 }, checked: { value: 4 } });
});
