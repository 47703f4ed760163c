import fc from "fast-check";
import { expect, it } from "vitest";
import { seedStore } from "@/bench/dashboard/seed-store";
import { OWNER, VIEWS } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";

const DAY = 86_400_000;
const ZONES = ["UTC", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati", "Australia/Lord_Howe"];

const sumOf = (heading) => (rows) => rows.reduce((sum, row) => sum + row[heading], 0);

/** How a figure follows from its rows, by its name. Every other one counts them. */
const FROM_ROWS = {
  cost: sumOf("Cost"),
  requests: sumOf("Requests"),
  unpriced: sumOf("Price unknown"),
  oldest: (rows) => rows.map((row) => row["Waiting since"]).sort()[0] ?? null,
  medianSeconds(rows) {
    const sorted = rows.map((row) => row["Time to fix"]).sort((a, b) => a - b);
    const middle = sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1);
    return rows.length === 0 ? null : (middle[0] + middle.at(-1)) / 2;
  },
};

function figuresIn(value, name = "") {
  if (typeof value !== "object" || value === null) return [];
  return "href" in value ? [{ name, ...value }] : Object.entries(value).flatMap(([key, part]) => figuresIn(part, key));
}

async function rowsAt(db, href, person) {
  const params = Object.fromEntries(new URL(href, "http://regraft").searchParams);
  const found = new Map();
  for (let page = 1, pages = 1; page <= pages; page++) {
    const { columns, rows, paging } = await VIEWS.statisticsRows(db, { ...params, page }, person);
    for (const { id, cells } of rows)
      found.set(id, Object.fromEntries(columns.map(({ heading }, at) => [heading, cells[at]])));
    pages = paging.pages;
  }
  return [...found.values()];
}

it("gives every number again from the rows that it opens, and from the stored ones", async () => {
  const { db } = await scratchStore();
  await seedStore(db, { calls: 240, agents: 4, generations: 48 });
  const agents = await db.agent.findMany({ orderBy: { name: "asc" } });
  await db.agent.update({ where: { id: agents[0].id }, data: { recordedWith: "a model" } });
  await db.spend.updateMany({ where: { requests: { gt: 500 } }, data: { unpricedRequests: 7 } });
  const calls = await db.call.findMany({ include: { agent: true } });
  const stored = await db.candidate.findMany({
    include: { generation: { include: { repair: { include: { failure: { include: { agent: true } } } } } } },
  });
  const dateIn = (timeZone, time) => new Date(time).toLocaleDateString("sv", { timeZone });
  const nonZero = new Set();

  const scopes = fc.record({
    zone: fc.constantFrom(...ZONES),
    ago: fc.integer({ min: 0, max: 90 }),
    days: fc.integer({ min: 0, max: 90 }),
    agent: fc.option(fc.integer({ min: 0, max: 3 }), { freq: 2 }),
    limited: fc.boolean(),
  });
  const property = fc.asyncProperty(scopes, async ({ zone, ago, days, agent, limited }) => {
    const [from, to] = [ago + days, ago].map((back) => dateIn(zone, Date.now() - back * DAY));
    const chosen = agents[agent ?? -1];
    const person = limited ? { ...OWNER, role: "viewer", client: chosen?.client ?? "North" } : OWNER;
    const statistics = await VIEWS.statistics(db, { from, to, zone, agentId: chosen?.id }, person);

    const waiting = await VIEWS.statisticsWaiting(db, { agentId: chosen?.id }, person);
    const rows = new Map();
    for (const { name, value, href } of figuresIn({ statistics, waiting })) {
      if (!rows.has(href)) rows.set(href, await rowsAt(db, href, person));
      const again = FROM_ROWS[name]?.(rows.get(href)) ?? (name in FROM_ROWS ? null : rows.get(href).length);
      expect(again, `${name} at ${href}`).toEqual(name === "cost" ? expect.closeTo(value, 9) : value);
      if (value) nonZero.add(name);
    }

    const counts = (owner, time) =>
      (chosen ? owner.id === chosen.id : !owner.recordedWith && (!limited || owner.client === "North")) &&
      dateIn(zone, time) >= from &&
      dateIn(zone, time) <= to;
    const real = calls.filter((call) => !call.simulated && counts(call.agent, call.startedAt));
    const proposed = stored.filter(({ generation: { repair } }) => counts(repair.failure.agent, repair.createdAt));
    const { rate, candidates } = statistics;
    expect(rate.total.wrong.value).toBe(real.filter(({ status }) => status === "wrong").length);
    expect(rate.total.checked.value).toBe(
      real.filter(({ status }) => ["wrong", "correct", "partly_checked"].includes(status)).length,
    );
    expect(candidates.outcomes.failed.value).toBe(proposed.filter(({ outcome }) => outcome === "rejected").length);
    const splits = [candidates.byAgent, candidates.byOperator, candidates.byTime.rows];
    for (const parts of [Object.values(candidates.fates), ...splits.map((split) => split.map((row) => row.proposed))])
      expect(sumOf("value")(parts)).toBe(proposed.length);
    expect(sumOf("value")(Object.values(candidates.reasons).flat())).toBe(candidates.outcomes.rejected.value);
    const funnel = candidates.funnel.map(({ value }) => value);
    expect(funnel).toEqual(funnel.toSorted((a, b) => b - a));
  });
  const everything = { zone: "UTC", ago: 0, days: 400, agent: null, limited: false };
  await fc.assert(property, { seed: 8, numRuns: 6, examples: [[everything]], endOnFailure: true });
  expect([...nonZero]).toEqual(
    expect.arrayContaining([...Object.keys(FROM_ROWS), "refused", "live", "rollbacks", "inconclusive"]),
  );
}, 60_000);
