import { expect, it } from "vitest";
import { addCalls } from "@/lib/features/agents/add-files";
import { checkAgain } from "@/lib/features/calls/start-check";
import { callsFile, priceCall, shopFiles } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { setDismissed } from "./dismiss";

async function setUp(calls) {
  const workshop = await openWorkshop();
  const shop = await workshop.addShop({ ...shopFiles(), calls: [callsFile(calls)] });
  async function arrive(call) {
    await addCalls(workshop.db, shop.agentId, [callsFile([call])]);
    await workshop.work();
    return (await shop.view()).failure;
  }
  return { ...workshop, ...shop, arrive };
}

it("lists every wrong answer with its value, truth and source, steps through them, and finds any", async () => {
  const calls = Array.from({ length: 30 }, (_, at) =>
    priceCall(`c${at}`, at === 27 ? "Brake bleed" : "Tune-up", 100 + at),
  );
  const { db, failureId, view } = await setUp(calls);
  const listed = (answer) => VIEWS.wrongAnswers(db, { failureId, answer });
  const said = [];
  for (let answer = (await view()).evidence.key; answer; answer = (await listed(answer)).next)
    said.push((await view({ answer })).evidence.verdict.wrongSpan.text);
  expect(said).toEqual(calls.map((_, at) => `$${100 + at}`));

  const [found] = (await VIEWS.inbox(db, { search: "BRAKE $127" })).rows;
  expect(found.example).toMatchObject({ said: "$127", truth: "$55" });
  const key = new URL(found.href, "http://localhost").searchParams.get("answer");
  const { place, paging, rows } = await listed(key);
  expect([place, paging.page, paging.total]).toEqual([28, 2, 30]);
  expect(rows.find((row) => row.key === key).faults).toEqual([
    { said: "$127", truth: "$55", source: expect.stringContaining("prices.md") },
  ]);
});

it.each(["answer_right", "not_important"])(
  "lets a dismissal as %s cover only the mistakes that were seen",
  async (why) => {
    const { db, work, agentId, failureId, view, arrive } = await setUp([priceCall("first", "Tune-up", 40)]);
    await setDismissed(db, { failureId, why }, "Designer");
    await checkAgain(db, agentId);
    await work();
    expect((await view()).failure.status).toBe("dismissed");
    expect((await arrive(priceCall("same", "Tune-up", 40))).status).toBe("dismissed");
    expect(await arrive(priceCall("other", "Brake bleed", 5))).toMatchObject({
      status: "new",
      reopened: { by: "Designer", why },
      example: { said: "$5" },
    });
  },
);

it("dates a call from the future when it arrives, so that every page counts it", async () => {
  const { db, agentId, view } = await setUp([{ ...priceCall("", "Tune-up", 40), started_at: "2999-01-01T00:00:00Z" }]);
  expect(JSON.parse((await db.transcript.findFirst()).body).startedAt).toContain("2999");
  expect(Date.parse((await view()).failure.lastSeen)).toBeLessThanOrEqual(Date.now());
  expect((await VIEWS.statistics(db, { agentId })).rate.total.checked.value).toBe(1);
});

it("does not let a dismissal cover the same made-up price for another thing", async () => {
  const { db, failureId, arrive } = await setUp([priceCall("first", "Helmet fitting", 400)]);
  await setDismissed(db, { failureId, why: "answer_right" }, "Designer");
  expect((await arrive(priceCall("same", "Helmet fitting", 400))).status).toBe("dismissed");
  expect((await arrive(priceCall("other", "Frame respray", 400))).status).toBe("new");
});
