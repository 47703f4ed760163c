import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterEach, describe, expect, it, vi } from "vitest";
import { POSTGRES, runSql } from "@/test/harness/databases";
import { scratchFolder, scratchStore, scratchUrl } from "@/test/harness/workshop";
import { openStore } from "./open-store";
import { claimJob } from "./queue/claims";
import { withLease } from "./queue/leases";

afterEach(() => vi.unstubAllEnvs());

it("lets one owner use a folder at a time, and keeps its data for the next", async () => {
  const folder = join(scratchFolder(), "my data #1");
  const first = await openStore(folder);
  await first.db.agent.create({ data: { name: "Kept", tools: "[]" } });
  await expect(openStore(folder)).rejects.toThrow(/my data #1: another Regraft is using this data folder/);
  await first.close();

  const second = await openStore(folder);
  expect(await second.db.agent.count()).toBe(1);
  await second.close();
});

it.skipIf(process.platform === "win32")("keeps the database from other users", async () => {
  const { db, folder } = await scratchStore({ url: "" });
  await db.agent.create({ data: { name: "Private", tools: "[]" } });
  for (const name of ["regraft.db", "regraft.db-wal"]) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
});

it("waits for no lease or claim that a killed process left on SQLite", async () => {
  const { db, folder, close } = await scratchStore({ url: "" });
  await db.agent.create({ data: { name: "Shop", tools: "[]", jobs: { create: { kind: "probe" } } } });
  await db.lease.create({ data: { name: "release", holder: "killed", expiresAt: new Date(Date.now() + 3_600_000) } });
  const { id } = await claimJob(db, "repair");
  expect([await claimJob(db, "repair"), await withLease(db, "release", async () => 1)]).toEqual([null, null]);
  await close();

  const next = await scratchStore({ folder, url: "" });
  expect(await claimJob(next.db, "repair")).toMatchObject({ id });
  expect(await withLease(next.db, "release", async () => 1)).toEqual({ value: 1 });
});

it("takes the same key from secret.key or REGRAFT_SECRET, and refuses any other", async () => {
  const { folder, url, secret, close } = await scratchStore();
  await close();
  vi.stubEnv("REGRAFT_SECRET", "another secret, long enough to be accepted");
  await expect(openStore(folder, url)).rejects.toThrow("REGRAFT_SECRET: is not the key that this database's secrets");
  vi.stubEnv("REGRAFT_SECRET", "short");
  await expect(openStore(folder, url)).rejects.toThrow("needs 32 characters");
  vi.stubEnv("REGRAFT_SECRET", secret.toString("hex"));
  expect((await scratchStore({ folder, url })).secret).toEqual(secret);
});

it("opens a SQLite folder that has lost its key, with a new one", async () => {
  const { folder, secret, close } = await scratchStore({ url: "" });
  await close();
  rmSync(join(folder, "secret.key"));
  expect((await scratchStore({ folder, url: "" })).secret).not.toEqual(secret);
});

it("holds and finds text with a NUL or half an emoji in it", async () => {
  const { db } = await scratchStore();
  const name = "a\0b 🚲 \ud83d";
  await db.agent.createMany({ data: [{ name, tools: JSON.stringify(name) }] });
  const found = await db.$transaction((tx) => tx.agent.findFirst({ where: { name } }));
  expect([found.name, JSON.parse(found.tools)]).toEqual(["a\uFFFDb 🚲 \uFFFD", name]);
});

it("loses no change when transactions read and write one row at once", async () => {
  const { db } = await scratchStore();
  const { id } = await db.agent.create({ data: { name: "Shop", tools: "[]" } });
  const addOne = async (tx) => {
    const { revision } = await tx.agent.findUnique({ where: { id } });
    await tx.agent.update({ where: { id }, data: { revision: revision + 1 } });
  };
  await Promise.all(Array.from({ length: 30 }, () => db.$transaction(addOne)));
  expect(await db.agent.findFirst()).toMatchObject({ revision: 30 });
});

describe.skipIf(!POSTGRES)("on PostgreSQL", () => {
  it("lets several processes start on an empty database at once, if they share the key", async () => {
    const place = { folder: scratchFolder(), url: await scratchUrl() };
    const [first, ...others] = await Promise.all([1, 2, 3].map(() => scratchStore(place)));
    await first.db.agent.create({ data: { name: "Shared", tools: "[]" } });
    for (const { db, secret } of others) expect([await db.agent.count(), secret]).toEqual([1, first.secret]);
    await expect(openStore(scratchFolder(), place.url)).rejects.toThrow(/secret\.key: is missing.*REGRAFT_SECRET/);
  });

  it("leaves another program's database alone, and names a bad address without its password", async () => {
    const url = await scratchUrl();
    await runSql(url, "CREATE TABLE workflows (id int)");
    await expect(openStore(scratchFolder(), url)).rejects.toThrow(/such as "workflows"/);
    const missing = Object.assign(new URL(url), { pathname: "missing", password: "hunter2" }).href;
    await expect(openStore(scratchFolder(), missing)).rejects.toThrow(
      /^PostgreSQL at [^@]+\/missing: cannot be opened/,
    );
    await expect(openStore(scratchFolder(), "mysql://db")).rejects.toThrow("DATABASE_URL: is not an address like");
  });

  it("never reports a transaction as saved after its work caught an error", async () => {
    const { db } = await scratchStore();
    const twice = async (tx) => {
      await tx.retiredRule.create({ data: { ruleId: "one" } });
      await tx.retiredRule.create({ data: { ruleId: "one" } }).catch(() => {});
    };
    await expect(db.$transaction(twice)).rejects.toThrow("transaction is aborted");
  });
});

it("names a data folder or a database that cannot be used", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "regraft.db"), "These are somebody's notes, and not a database at all.");
  await expect(openStore(folder)).rejects.toThrow(/regraft\.db: cannot be opened/);
  await expect(openStore(join(folder, "regraft.db"))).rejects.toThrow("cannot be used as the data folder");
});

it("keeps a write made while another transaction is open and then fails", async () => {
  const { db } = await scratchStore();
  let outside = Promise.resolve();
  const failing = db.$transaction(async (tx) => {
    await tx.agent.create({ data: { name: "Undone", tools: "[]" } });
    outside = db.agent.create({ data: { name: "Kept", tools: "[]" } }).then();
    await setTimeout(20);
    throw new Error("Changed its mind.");
  });
  await expect(failing).rejects.toThrow("Changed its mind.");
  await outside;
  expect(await db.agent.findMany()).toMatchObject([{ name: "Kept" }]);
});

it("uses one connection for all its transactions on SQLite", async () => {
  const { db } = await scratchStore({ url: "" });
  await db.$transaction((tx) => tx.$executeRaw`CREATE TEMP TABLE of_this_connection (id)`);
  expect(await db.$queryRaw`SELECT * FROM of_this_connection`).toEqual([]);
});
