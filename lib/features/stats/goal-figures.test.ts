import fc from "fast-check";
import { expect, test } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { BOOKED, deskCall, deskCallsFile, deskFiles } from "@/test/fixtures/booking-desk";
import { goalsDesk, recount } from "@/test/harness/goals-desk";
import { OWNER, SECRET, VIEWS } from "@/test/harness/views";
import { exportRows } from "./export-rows";
import { CSV_BATCH } from "./listing";

const HOUR = 3_600_000;
const OUTCOMES = { met: "books", missed: "leaves" };

test("whatever calls come and go, each figure is that of the real calls on its dates, and opens just those", async () => {
  const desk = await goalsDesk({ files: deskFiles([]) });
  const { db, agentId, keys } = desk;
  await desk.addGoals(BOOKED);
  const made = fc.record({
    kind: fc.constantFrom("books", "leaves", "asks"),
    hour: fc.integer({ min: 0, max: 24 * 6 }),
    simulated: fc.constantFrom(false, false, false, true),
    deleted: fc.constantFrom(false, false, false, true),
  });
  const zones = fc.constantFrom("UTC", "America/Chicago", "Pacific/Auckland");
  let seen = 0;

  const holds = fc.asyncProperty(
    fc.array(made, { minLength: 1, maxLength: 20, size: "max" }),
    zones,
    async (drawn, zone) => {
      const remove = async (where) =>
        deleteChosenCalls(
          db,
          (await db.call.findMany({ where })).map(({ id }) => id),
          OWNER,
        );
      await remove({});
      const calls = drawn.map((each, id) => ({
        ...each,
        id: `call-${id}`,
        at: Date.UTC(2026, 2, 5) + each.hour * HOUR,
      }));
      const plain = calls.map(({ kind, id, at, simulated }) =>
        deskCall(kind, id, { simulated, startedAt: new Date(at).toISOString() }),
      );
      await addCalls(db, agentId, [deskCallsFile(plain)]);
      await recount(keys);
      await remove({ name: { in: calls.filter(({ deleted }) => deleted).map(({ id }) => id) } });

      const real = calls.filter(({ simulated, deleted }) => !simulated && !deleted);
      const dayOf = ({ at }) => new Date(at).toLocaleDateString("sv", { timeZone: zone });
      const {
        rows: [row],
        trend,
      } = await VIEWS.goalRates(db, { agentId, zone, from: "2026-03-08", to: "2026-03-10" });
      const { shown } = await desk.overview();
      const spans = [
        [shown.calls, "2026-01-01", "2026-12-31"],
        [row, "2026-03-08", "2026-03-10"],
        [row.before, "2026-03-05", "2026-03-07"],
        ...["2026-03-08", "2026-03-09", "2026-03-10"].map((day, at) => [trend.points[at], day, day]),
      ];
      for (const [figures, from, to] of spans)
        for (const [outcome, kind] of Object.entries(OUTCOMES)) {
          const expected = real.filter((call) => call.kind === kind && dayOf(call) >= from && dayOf(call) <= to);
          expect(await desk.opens(figures[outcome])).toEqual(expected.map(({ id }) => id).sort());
        }
      seen += row.met.value + row.missed.value;
    },
  );
  await fc.assert(holds, { seed: 19, numRuns: 25 });
  expect(seen).toBeGreaterThan(20);
});

test("the CSV holds each call of a figure once, though many began at the same moment", async () => {
  const desk = await goalsDesk({ files: deskFiles([]) });
  const { db, agentId } = desk;
  const startedAt = (id) => new Date(Date.UTC(2026, 2, 5, id % 3)).toISOString();
  const calls = Array.from({ length: CSV_BATCH + 20 }, (_, id) =>
    deskCall("leaves", `call-${id}`, { startedAt: startedAt(id) }),
  );
  await addCalls(db, agentId, [deskCallsFile(calls)]);
  await desk.addGoals(BOOKED, { name: "Second", met: { node: "goodbye" } });
  const { rows, trend } = await VIEWS.goalRates(db, { from: "2026-03-01", to: "2026-03-31" });
  expect([rows.map(({ name }) => name), trend]).toEqual([[BOOKED.name], null]);

  const address = Object.fromEntries(new URL(rows[0].missed.href, "http://regraft.test").searchParams);
  const csv = await (await exportRows({ db, secret: SECRET, person: OWNER }, address)).text();
  expect(csv.match(/call-\d+/g).sort()).toEqual(calls.map(({ id }) => id).sort());
  expect(csv).toContain('"Book slot","Missed"');
});
