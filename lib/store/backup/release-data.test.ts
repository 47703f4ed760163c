import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { unseal } from "@/lib/base/secret";
import { bearerOf } from "@/lib/features/accounts/tokens";
import { updateWatches } from "@/lib/features/automation/watch/update-watches";
import { recheckCalls } from "@/lib/features/calls/recheck-calls";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { readCallsAgain } from "@/lib/features/privacy/read-again";
import { rollBack } from "@/lib/features/release/roll-back";
import { REWRITES } from "@/lib/store/drivers/rewrite-objects";
import { connectSqlite } from "@/lib/store/drivers/sqlite/connect";
import { OUTDATED } from "@/lib/store/queries/outdated-calls";
import { liveVersion } from "@/lib/store/queries/versions";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { SHAPES, stored } from "@/lib/store/stored/stored";
import { RELEASE_API_KEY, RELEASE_DATA, RELEASE_SECRET, SHAPE_OF_COLUMN } from "@/test/fixtures/release-data";
import { everyRow } from "@/test/harness/every-row";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop, scratchFolder, scratchStore, scratchUrl } from "@/test/harness/workshop";
import { restore } from "./restore";

/** Columns that held nothing but the state of a running process. */
const DROPPED = ["Job.claimedUntil"];
/** Changed by a migration's SQL, and tested apart. */
const RELINKED = "AuditEvent.path";

const fileOf = (release, name) => join(RELEASE_DATA, release, name);

function unpacked(release) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "regraft.db"), gunzipSync(readFileSync(fileOf(release, "regraft.db.gz"))));
  return folder;
}

async function restored(release) {
  const place = { folder: scratchFolder(), url: await scratchUrl() };
  await restore(fileOf(release, "regraft.backup"), place.folder, place.url);
  return place;
}

/** Each column's values as SQLite holds them. */
async function columnsIn(folder) {
  const sql = await connectSqlite(folder);
  const columns = {};
  for (const table of (await sql.tables()).filter((name) => name !== "_migrations"))
    for (const row of await sql.query(`SELECT * FROM "${table}" ORDER BY rowid`))
      for (const [name, value] of Object.entries(row))
        columns[`${table}.${name}`] = [...(columns[`${table}.${name}`] ?? []), value];
  await sql.close();
  return columns;
}

/** Reads every object in the database by its shape, and answers with the shapes that it met. */
async function readEveryObject({ db, secret }) {
  const met = new Set();
  for (const [table, rows] of Object.entries(await everyRow(db)))
    for (const row of rows.map((each) => JSON.parse(each)))
      for (const [name, value] of Object.entries(row)) {
        const text = value && name.startsWith("sealed") ? unseal(secret, value) : value;
        if (typeof text !== "string" || !/^[[{]/.test(text)) continue;
        const shape = row.operator === "hand_edit" && name === "body" ? "edit" : SHAPE_OF_COLUMN[`${table}.${name}`];
        expect(shape, `${table}.${name}`).toBeDefined();
        stored(shape, text);
        met.add(shape);
      }
  return met;
}

beforeEach(() => void vi.stubEnv("REGRAFT_SECRET", RELEASE_SECRET));
afterEach(() => vi.unstubAllEnvs());

describe.each(readdirSync(RELEASE_DATA))("the data of %s", (release) => {
  it("keeps every value of its database, and gives the same from its backup", async () => {
    const folder = unpacked(release);
    const before = await columnsIn(folder);
    const opened = await scratchStore({ folder, url: "" });
    const rewritten = Object.values(REWRITES).flatMap((all) => all.map(({ table, column }) => `${table}.${column}`));
    for (const column of [...DROPPED, RELINKED, ...rewritten]) delete before[column];
    expect(await columnsIn(folder)).toMatchObject(before);

    const { rows } = JSON.parse(readFileSync(fileOf(release, "contents.json"), "utf8"));
    const tables = await everyRow(opened.db);
    // A promotion's watch used to be opened later, by the worker.
    rows.Watch = await opened.db.release.count({ where: { candidateId: { not: null } } });
    expect(Object.fromEntries(Object.keys(rows).map((table) => [table, tables[table].length]))).toEqual(rows);
    expect(await everyRow((await scratchStore(await restored(release))).db)).toEqual(tables);
  });

  it("has its calls checked again at no cost, and nothing announced", async () => {
    const store = await scratchStore(await restored(release));
    const { db } = store;
    const [failed] = await db.verdict.findMany({ where: { outcome: "fail" } });
    const { verdict } = stored("finding", failed.finding);
    expect(verdict.findings).toMatchObject([{ level: "serious", span: verdict.wrongSpan, truth: "$85" }]);
    const untouched = async () => {
      const { Correction, Spend, Job, Alert, AuditEvent } = await everyRow(db);
      const watches = await db.watch.findMany({
        select: { state: true, rollBackAt: true },
        orderBy: { versionId: "asc" },
      });
      const failures = await db.failure.findMany({
        select: { id: true, callCount: true, regressed: true },
        orderBy: { id: "asc" },
      });
      return [Correction, Spend, Job, Alert, AuditEvent, watches, failures];
    };
    await updateWatches(db);
    const before = await untouched();
    expect(await db.call.count({ where: OUTDATED })).toBeGreaterThan(0);
    await recheckCalls.run(store, new AbortController().signal);
    await updateWatches(db);
    expect([await db.call.count({ where: OUTDATED }), await untouched()]).toEqual([0, before]);
    await readEveryObject(store);
  });

  it("can be read and worked on", async () => {
    const store = await scratchStore(await restored(release));
    const { db } = store;
    await readEveryObject(store);
    expect((await modelSettings(store)).models.apiKey).toBe(RELEASE_API_KEY);
    const { token } = JSON.parse(readFileSync(fileOf(release, "contents.json"), "utf8"));
    expect(await bearerOf(store, token)).toMatchObject({ role: "admin" });
    const views = await Promise.all((await db.failure.findMany()).map(({ id }) => VIEWS.failure(db, { id })));
    const fixed = { failure: { resolvedIn: 2 }, repair: { round: { outcome: "fix_found" } } };
    expect(views).toMatchObject([fixed, fixed]);
    const { decision } = views[0].repair.round.candidates.find((each) => each.decision.outcome === "survived");
    for (const words of ["An error rate", "An earlier release"])
      expect(decision.caveats).toContainEqual({ kind: "other", text: expect.stringContaining(words) });

    const { id: agentId } = await db.agent.findFirst({ where: { link: null } });
    expect(await rollBack(store, { agentId, to: 1, seenLive: 2 }, OWNER)).toBe(3);
    expect(await liveVersion(db, agentId)).toMatchObject({ fixes: [] });
  });
});

it("keeps the copy from before an update until it holds a deleted call", async () => {
  const folder = unpacked("0.1.0-in-use");
  const { db } = await scratchStore({ folder, url: "" });
  await readCallsAgain(db, new AbortController().signal);
  await deleteChosenCalls(db, [], OWNER);
  expect(readdirSync(join(folder, "backups"))).toHaveLength(1);
  await deleteChosenCalls(db, [(await db.call.findFirst({ where: { simulated: false } })).id], OWNER);
  expect(readdirSync(join(folder, "backups"))).toEqual([]);
  expect(await db.auditEvent.count({ where: { summary: { contains: "the copy from before an update" } } })).toBe(1);
});

it("links a release's audit entries by id, marks what it rolled back, and finds its wrong answers", async () => {
  const folder = unpacked("0.1.0-in-use");
  const sql = await connectSqlite(folder);
  const [{ id: edited, evidence: reviewed }] = await sql.query(`SELECT * FROM "AuditEvent" WHERE kind = 'review'`);
  const evidence = JSON.stringify({ from: "0".repeat(64), to: JSON.parse(reviewed).patch });
  await sql.query(`UPDATE "AuditEvent" SET kind = 'patch_edit', evidence = '${evidence}' WHERE id = ${edited}`);
  await sql.query(`INSERT INTO "Version" (id, "agentId", number, definition, hash, "createdAt")
    SELECT 'back', "agentId", 3, definition, hash, "createdAt" FROM "Version" WHERE number = 1 LIMIT 1`);
  await sql.close();

  const { db } = await scratchStore({ folder, url: "" });
  const entries = await db.auditEvent.findMany({ where: { kind: { in: ["review", "patch_edit"] } } });
  const promoted = await db.candidate.findMany({ where: { releases: { some: {} } } });
  expect(entries.map(({ path }) => path).sort()).toEqual(promoted.map(({ id }) => `/patches/${id}`).sort());
  expect(promoted.map(({ rolledBackIn }) => rolledBackIn).sort()).toEqual([3, null]);
  await readCallsAgain(db, new AbortController().signal);
  expect((await VIEWS.inbox(db, { show: "all", search: "how much" })).rows).toHaveLength(2);
});

it("has released data for every shape but the newer ones and those that last only while a job runs", async () => {
  const met = await readEveryObject(await scratchStore(await restored("0.1.0-in-use")));
  expect(Object.keys(SHAPES).filter((shape) => !met.has(shape))).toEqual([
    "trace",
    "gateStep",
    "scenario",
    "trySummary",
    "tryBody",
    "reading",
    "draftGap",
    "jobProgress",
  ]);
});

it("runs the jobs that waited in a released backup, and announces nothing a second time", async () => {
  const { db, work } = await openWorkshop(undefined, await restored("0.1.0-in-use"));
  const due = () => db.call.count({ where: { due: { gt: 0 } } });
  expect(await due()).toBeGreaterThan(0);
  await work();
  expect([await due(), await db.auditEvent.count({ where: { isNew: true } })]).toEqual([0, 0]);
});
