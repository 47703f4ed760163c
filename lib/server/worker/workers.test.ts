import { setTimeout } from "node:timers/promises";
import { describe, expect, it, onTestFinished } from "vitest";
import { NO_SPEND } from "@/lib/engine/models/spend";
import { addAgent } from "@/lib/features/agents/add-files";
import { resumeChecks, startCheck, startProbe } from "@/lib/features/calls/start-check";
import { startRepair } from "@/lib/features/repair/start-repair";
import { openBudget } from "@/lib/features/shared/open-budget";
import { claimJob, finishJob, releaseClaim, renewClaim } from "@/lib/store/queue/claims";
import { endJob, enqueue, send, startJob } from "@/lib/store/queue/jobs";
import { spentBy, todaysAccount } from "@/lib/store/settings/spend";
import { sharingOf } from "@/lib/store/sharing";
import { shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { expireMessages, POSTGRES, runSql } from "@/test/harness/databases";
import { eventually, openWorkshop, scratchStore } from "@/test/harness/workshop";
import { startWorker } from "./worker";

const addBare = async (db) => (await db.agent.create({ data: { name: "Shop", tools: "[]" } })).id;
/** What a worker's death leaves: on PostgreSQL a message that has run out, and on SQLite a file that is opened again. */
async function afterCrash(store) {
  if (POSTGRES) {
    await runSql(store.url, "UPDATE pgboss.job SET started_on = now() - interval '31 seconds'");
    await expireMessages(store.url);
    return store;
  }
  await store.close();
  return scratchStore(store);
}

/** On PostgreSQL each has connections of its own, as another process would. */
async function runWorkers({ db, store, keys, settings }, count) {
  const others = await Promise.all(Array.from({ length: count }, () => (POSTGRES ? scratchStore(store) : { db })));
  for (const other of others) onTestFinished(startWorker({ ...keys, db: other.db }, async () => settings).stop);
}

it("gives each job to one of those who ask at once, and an agent's checks to one at a time", async () => {
  const { db } = await scratchStore();
  const agents = [await addBare(db), await addBare(db)];
  for (const agentId of [...agents, ...agents]) await Promise.all([startCheck(db, agentId), startProbe(db, agentId)]);
  const claimAll = async (lane) => {
    const claimed = await Promise.all(Array.from({ length: 5 }, () => claimJob(db, lane)));
    return [...claimed, await claimJob(db, lane), await claimJob(db, lane)].filter(Boolean);
  };
  const agentsOf = (jobs) => jobs.map(({ agentId }) => agentId).sort();

  expect(agentsOf(await claimAll("repair"))).toEqual(agents.toSorted());
  const checks = await claimAll("check");
  expect(agentsOf(checks)).toEqual(agents.toSorted());
  await finishJob(db, checks[0], "done", null);
  await eventually(async () => expect(agentsOf(await claimAll("check"))).toEqual([checks[0].agentId]));
});

it("starts the same work once from transactions that race, and keeps the rest of each", async () => {
  const { db } = await scratchStore();
  const job = { kind: "probe", activeKey: "same", agent: { connect: { id: await addBare(db) } } };
  const start = (ruleId) => async (tx) => {
    await enqueue(tx, job);
    await tx.retiredRule.create({ data: { ruleId } });
  };
  await Promise.all([startJob(db, job), ...["a", "b", "c"].map((ruleId) => db.$transaction(start(ruleId)))]);
  expect([await db.job.count(), await db.retiredRule.count()]).toEqual([1, 3]);
});

it("hands a silent worker's job on, and takes no result from it afterwards", async () => {
  const store = await scratchStore();
  await startProbe(store.db, await addBare(store.db));
  const first = await claimJob(store.db, "repair");
  const { db } = await afterCrash(store);
  const second = await claimJob(db, "repair");
  expect(second.id).toBe(first.id);
  const late = [renewClaim(db, first, {}), releaseClaim(db, first), finishJob(db, first, "failed", "Late.")];
  expect(await Promise.all(late)).toEqual([false, false, false]);

  if (POSTGRES) {
    const [old, current] = [first, second].map(({ claim }) => sharingOf(db).fenced(claim));
    await expect(old.agent.updateMany({ data: { name: "Late" } })).rejects.toThrow("taken it over");
    await expect(old.$transaction((tx) => tx.agent.deleteMany())).rejects.toThrow("taken it over");
    expect(await current.agent.updateMany({ where: { name: "Shop" }, data: { name: "Kept" } })).toEqual({ count: 1 });
  }
  expect(await finishJob(db, second, "done", null)).toBe(true);
});

it("gives up on a job that keeps taking its process down, but not on one that is stopped cleanly", async () => {
  let store = await scratchStore();
  await startProbe(store.db, await addBare(store.db));
  for (let stops = 0; stops < 12; stops++) await releaseClaim(store.db, await claimJob(store.db, "repair"));
  let runs = 0;
  for (; await claimJob(store.db, "repair"); runs++) store = await afterCrash(store);
  expect([runs, await store.db.job.findFirst()]).toMatchObject([10, { status: "failed", activeKey: null }]);
});

it("queues nothing from a transaction that fails, and hands out no job that was cancelled", async () => {
  const { db, url } = await scratchStore();
  const job = { kind: "probe", agent: { connect: { id: await addBare(db) } } };
  const failing = db.$transaction((tx) => enqueue(tx, job).then(() => Promise.reject(new Error("Undone."))));
  await expect(failing).rejects.toThrow("Undone.");
  if (POSTGRES) expect(await runSql(url, "SELECT id FROM pgboss.job")).toEqual([]);
  await startJob(db, { ...job, id: "cancelled" });
  await endJob(db, "cancelled", "cancelled", null);
  expect(await claimJob(db, "repair")).toBeNull();
});

describe.skipIf(!POSTGRES)("pg-boss", () => {
  it("gets back the jobs whose messages are lost, as in a restore, and each runs once", async () => {
    const store = await scratchStore();
    const { db, url } = store;
    for (const _ of ["running", "queued"]) await startProbe(db, await addBare(db));
    await claimJob(db, "repair");
    await runSql(url, "DELETE FROM pgboss.job");
    await Promise.all([scratchStore(store), scratchStore(store)]);
    const claimed = [await claimJob(db, "repair"), await claimJob(db, "repair"), await claimJob(db, "repair")];
    expect(claimed.map((job) => job?.id).sort()).toEqual([
      ...(await db.job.findMany()).map(({ id }) => id).sort(),
      undefined,
    ]);
  });

  it("retries a job whose message was left waiting by a release that retried none", async () => {
    const store = await scratchStore();
    await startProbe(store.db, await addBare(store.db));
    const asReleased = "policy = 'short', singleton_key = data->>'id', retry_limit = 0, expire_in = '60 seconds'";
    await runSql(store.url, `UPDATE pgboss.job SET ${asReleased}`);
    const { db } = await scratchStore(store);
    const { id } = await claimJob(db, "repair");
    expect(await claimJob(db, "repair")).toBeNull();
    await afterCrash(store);
    expect(await claimJob(db, "repair")).toMatchObject({ id });
  });

  it("gets back a running job whose message has failed for good", async () => {
    const store = await scratchStore();
    await startProbe(store.db, await addBare(store.db));
    const { id } = await claimJob(store.db, "repair");
    await runSql(store.url, "UPDATE pgboss.job SET retry_limit = 0");
    await afterCrash(store);
    expect(await claimJob((await scratchStore(store)).db, "repair")).toMatchObject({ id });
  });

  it("tells an outage from an empty lane", async () => {
    const { db, url } = await scratchStore();
    const name = new URL(url).pathname.slice(1);
    await runSql(POSTGRES, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await runSql(POSTGRES, `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);
    await expect(claimJob(db, "repair")).rejects.toThrow("The database cannot be reached.");
    await runSql(POSTGRES, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
    expect(await claimJob(db, "repair")).toBeNull();
  });

  it("leaves a job with its worker while that one is alive, whoever starts meanwhile", async () => {
    const store = await scratchStore();
    const { db, url } = store;
    await startProbe(db, await addBare(db));
    const job = await claimJob(db, "repair");
    await runSql(url, "UPDATE pgboss.job SET started_on = now() - interval '29 seconds'");
    await renewClaim(db, job, { work: null, model: null });
    await runSql(url, "UPDATE pgboss.job SET started_on = started_on - interval '2 seconds'");
    await expireMessages(url);
    expect(await claimJob((await scratchStore(store)).db, "repair")).toBeNull();
    expect(await finishJob(db, job, "done", null)).toBe(true);
    expect(await runSql(url, "SELECT id FROM pgboss.job")).toEqual([]);
  });

  it("hands a dead worker's job on by itself", async () => {
    const { db, url } = await scratchStore();
    await startProbe(db, await addBare(db));
    const { id } = await claimJob(db, "repair");
    await runSql(url, "UPDATE pgboss.job SET started_on = now() - interval '31 seconds'");
    await eventually(async () => expect(await claimJob(db, "repair")).toMatchObject({ id }));
  });
});

it("checks the calls of an import that was cut off, but not those that wait for a person", async () => {
  const { db, keys, work } = await openWorkshop();
  const [cutOff, cancelled] = [await addAgent(db, shopFiles()), await addAgent(db, shopFiles())];
  await db.job.deleteMany({ where: { agentId: cutOff.agentId } });
  await db.job.updateMany({ data: { status: "cancelled" } });
  await resumeChecks.run(keys);
  expect(await db.job.count()).toBe(1);
  await resumeChecks.run(keys);
  await work();
  const waiting = ({ agentId }) => db.call.count({ where: { agentId, status: "pending" } });
  expect([await waiting(cutOff), await waiting(cancelled)]).toEqual([0, 5]);
});

it("tries again by itself, after a wait, the calls that an outage left pending", async () => {
  let isDown = true;
  const { db, keys, work } = await openWorkshop((request) => (isDown ? { status: 401 } : shopScript(request)));
  await addAgent(db, shopFiles());
  const pendingAfterChores = async () => {
    await resumeChecks.run(keys);
    await resumeChecks.run(keys);
    await work();
    return db.call.count({ where: { status: "pending" } });
  };
  expect(await pendingAfterChores()).toBeGreaterThan(0);
  isDown = false;
  expect(await pendingAfterChores()).toBeGreaterThan(0);
  await db.job.updateMany({ data: { finishedAt: new Date(Date.now() - 31_000) } });
  expect(await pendingAfterChores()).toBe(0);
});

it("keeps one set of calls from a probe that was cut off just before its end", async () => {
  let extra = "";
  const { db, work } = await openWorkshop((request) => {
    const reply = shopScript(request);
    return reply.content ? { content: reply.content + extra } : reply;
  });
  const { agentId } = await addAgent(db, { ...shopFiles(), calls: [] });
  await startProbe(db, agentId);
  await work();
  const data = { status: "running", claim: null };
  await db.$transaction(async (tx) =>
    send(tx, (await tx.job.updateManyAndReturn({ where: { kind: "probe" }, data }))[0]),
  );
  extra = " Anything else?";
  await work();
  expect(await db.call.count()).toBe(5);
});

it("keeps workers that run side by side within one day's limit", async () => {
  const workshop = await openWorkshop((request) => setTimeout(30, shopScript(request)));
  const { db, model, settings, addShop, idle } = workshop;
  for (let shops = 0; shops < 3; shops++) await addShop();
  settings.limits.day.requests = 40;
  for (const { id } of await db.failure.findMany()) await startRepair(db, id);
  await runWorkers(workshop, 3);
  await idle();

  const day = await spentBy(db, todaysAccount("day"));
  const jobs = await db.spend.aggregate({
    where: { job: { kind: "repair" } },
    _sum: { requests: true, inputTokens: true },
  });
  expect([model.requests.length, day.requests]).toEqual([40, 40]);
  expect(day).toMatchObject(jobs._sum);
});

it("counts money that another worker's request still holds", async () => {
  const { db, settings } = await openWorkshop();
  settings.limits.day.cost = 1;
  const [one, other] = await Promise.all(["ask", "repair"].map((kind) => openBudget(db, settings.limits, { kind })));
  const costing = (cost) => ({ ...NO_SPEND, requests: 1, cost });
  const settle = await one.budget.reserve(costing(0.75));
  await expect(other.budget.reserve(costing(0.5))).rejects.toThrow("$1.00 for today");
  settle(costing(0.25));
  await one.saved();
  await other.budget.reserve(costing(0.5));
  expect(await spentBy(db, todaysAccount("day"))).toMatchObject({ requests: 2, cost: 0.75 });
});

it("makes every worker wait out the rate limit that one of them met", async () => {
  const arrivals = [];
  const workshop = await openWorkshop((request) =>
    arrivals.push(Date.now()) === 1 ? { status: 429, headers: { "retry-after": "3" } } : shopScript(request),
  );
  const { db, settings, idle } = workshop;
  settings.models.concurrency = 1;
  const addAgentAlone = async () => (await addAgent(db, { ...shopFiles(), calls: [] })).agentId;
  const [first, second] = [await addAgentAlone(), await addAgentAlone()];
  await runWorkers(workshop, 2);
  await startProbe(db, first);
  await eventually(async () => expect(await db.rateLimit.count()).toBe(1));
  await startProbe(db, second);
  await idle();

  expect(arrivals[1]).toBeGreaterThanOrEqual(arrivals[0] + 3_000);
  expect(await db.job.count({ where: { kind: "probe", status: "done" } })).toBe(2);
});
