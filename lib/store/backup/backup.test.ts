import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { reviewCandidate } from "@/lib/features/review/review-candidate";
import { importScenarios } from "@/lib/features/tests/save-scenarios";
import { startRun } from "@/lib/features/tests/start-run";
import { readMigrations } from "@/lib/store/drivers/migrate";
import { openStore } from "@/lib/store/open-store";
import { scenariosFile, TUNE_UP } from "@/test/fixtures/shop-scenarios";
import { POSTGRES } from "@/test/harness/databases";
import { everyRow } from "@/test/harness/every-row";
import { openWorkshop, scratchFolder, scratchStore, scratchUrl } from "@/test/harness/workshop";
import { backUp } from "./back-up";
import { restore } from "./restore";

const newFile = () => join(scratchFolder(), "regraft.backup");
const newPlace = async () => ({ folder: scratchFolder(), url: await scratchUrl() });
const addAgent = (db, name) => db.agent.create({ data: { name, tools: "[]", jobs: { create: { kind: "probe" } } } });

async function smallBackup() {
  const [store, file] = [await scratchStore(), newFile()];
  await addAgent(store.db, "Shop");
  await backUp(file, store.folder, store.url);
  return { ...store, file };
}

it("carries every row to SQLite and back, from a running Regraft, and new ids go on from the old", async () => {
  const { db, keys, store, repairedShop, work } = await openWorkshop();
  const { agentId, survivor } = await repairedShop();
  await importScenarios(db, agentId, scenariosFile(TUNE_UP), "keep");
  await startRun(keys, agentId, { on: "patch", candidateId: survivor.id, tries: 1 }, "Owner");
  await work();
  expect(await db.testTry.count()).toBe(1);
  const note = "Quotes ' \" \\ ; $1 ?\r\n\u2028 🚲";
  await reviewCandidate(db, { candidateId: survivor.id, judgement: "approved", note, seen: null }, "Owner");
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  const documents = Array.from({ length: 9 }, (_, number) => ({ agentId, name: "bytes", number, bytes }));
  await db.document.createMany({
    data: [...documents, { agentId, name: "empty", number: 1, bytes: bytes.slice(0, 0) }],
  });
  await db.agent.update({ where: { id: agentId }, data: { sampleRate: 1 / 3, name: "007" } });
  const gone = await db.document.create({ data: { agentId, name: "gone", number: 1 } });
  await db.document.delete({ where: { id: gone.id } });
  const before = await everyRow(db);

  let from = store;
  for (const url of ["", await scratchUrl()]) {
    const [file, folder] = [newFile(), scratchFolder()];
    const { rows } = await backUp(file, from.folder, from.url);
    expect(rows).toEqual(Object.fromEntries(Object.entries(before).map(([table, { length }]) => [table, length])));
    copyFileSync(join(store.folder, "secret.key"), join(folder, "secret.key"));
    expect(await restore(file, folder, url)).toMatchObject({ rows, hasKey: true });
    from = await scratchStore({ folder, url });
    expect(await everyRow(from.db)).toEqual(before);
    const { id, createdAt } = await db.agent.findFirst();
    expect(await from.db.agent.findFirst({ where: { createdAt } })).toMatchObject({ id });
  }
  expect(await from.db.document.create({ data: { agentId, name: "next", number: 1 } })).toMatchObject({
    id: gone.id + 1,
  });
  await from.db.agent.deleteMany();
  expect(await from.db.call.count()).toBe(0);
});

it("holds one moment, whatever is written meanwhile", async () => {
  const [{ db, folder, url }, file] = [await scratchStore(), newFile()];
  await db.auditEvent.createMany({
    data: Array(3_000).fill({ kind: "settings", by: "Owner", summary: "x".repeat(500) }),
  });
  let copied = null;
  const copying = backUp(file, folder, url).then((result) => (copied = result));
  while (!copied) await setImmediate(await addAgent(db, "During"));
  const { rows } = await copying;
  expect(rows.Agent).toBeLessThan(await db.agent.count());
  expect([rows.Job, rows.AuditEvent]).toEqual([rows.Agent, 3_000]);
});

it("replaces neither data nor a file, and keeps the file from other users", async () => {
  const { file, folder, url, close } = await smallBackup();
  await expect(backUp(file, folder, url)).rejects.toThrow("already exists");
  await expect(backUp(join(file, "../missing/new"), folder, url)).rejects.toThrow("cannot be written");
  await expect(backUp(newFile(), scratchFolder(), await scratchUrl())).rejects.toThrow("holds no data");
  if (process.platform !== "win32") expect(statSync(file).mode & 0o077).toBe(0);
  await expect(restore(file, folder, url)).rejects.toThrow(POSTGRES ? "already holds data" : "another Regraft");
  await close();
  await expect(restore(file, folder, url)).rejects.toThrow("already holds data");
});

it("keeps nothing of a damaged backup, and restores a whole one there afterwards, without its key", async () => {
  const { file, secret } = await smallBackup();
  const { folder, url } = await newPlace();
  const whole = readFileSync(file);
  const text = gunzipSync(whole).toString();
  expect(text).not.toContain(secret.toString("base64"));
  const cases = [
    ["notes", "is not a file from `regraft backup`"],
    [gzipSync(text + "[1]\n".repeat(50_000)).subarray(0, -8), "cannot be restored"],
    [whole.subarray(0, -8), /cannot be restored|is not a file from/],
    [gzipSync(text.replace(/^\[.*"Shop".*\n/m, "")), "cannot be restored"],
  ];
  for (const [content, message] of cases) {
    const damaged = newFile();
    writeFileSync(damaged, content);
    await expect(restore(damaged, folder, url)).rejects.toThrow(message);
  }
  await expect(restore(newFile(), folder, url)).rejects.toThrow("cannot be read");

  expect(await restore(file, folder, url)).toMatchObject({ hasKey: false });
  expect(await (await scratchStore({ folder, url })).db.job.count()).toBe(1);
});

it("restores an older backup for the next start to migrate, and refuses a newer one", async () => {
  const { file } = await smallBackup();
  const script = `UPDATE "Agent" SET name = 'Migrated';`;
  const later = [...readMigrations(), { name: "9999_later", checksum: "later", sqlite: script, postgresql: script }];
  const { folder, url } = await newPlace();
  await restore(file, folder, url, later);
  const { db, close } = await openStore(folder, url, later);
  expect(await db.agent.findMany().finally(close)).toMatchObject([{ name: "Migrated" }]);

  const [newer, untouched] = [newFile(), join(scratchFolder(), "data")];
  await backUp(newer, folder, url);
  await expect(restore(newer, untouched)).rejects.toThrow("written by a newer Regraft");
  expect(existsSync(untouched)).toBe(false);
});
