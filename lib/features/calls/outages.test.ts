import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { explain } from "@/lib/base/refusal";
import { startRepair } from "@/lib/features/repair/start-repair";
import { findPostgres, startCluster } from "@/scripts/postgres-cluster.mjs";
import { shopScript } from "@/test/fixtures/bike-shop";
import { POSTGRES } from "@/test/harness/databases";
import { eventually, openWorkshop, scratchFolder } from "@/test/harness/workshop";

const OWN_CLUSTER = POSTGRES && findPostgres();
const FULL = "The database's disk is full.";

/** A small file system of its own, which only a privileged user may mount. */
function smallDisk(skip, megabytes) {
  const folder = scratchFolder();
  const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", folder]);
  skip(status !== 0, "This user cannot mount a small disk.");
  onTestFinished(() => void spawnSync("umount", ["--lazy", folder]));
  const filler = join(folder, "filler");
  const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(megabytes << 20))).toThrow("ENOSPC");
  return { folder, fill, free: () => rmSync(filler) };
}

async function ownCluster(within) {
  const cluster = await startCluster({ within });
  onTestFinished(cluster.remove);
  return cluster;
}

const triesIn = (db) => db.replay.groupBy({ by: ["result"], _count: true, orderBy: { result: "asc" } });

let undisturbed = null;

async function undisturbedTries() {
  const { db, repairedShop } = await openWorkshop();
  await repairedShop();
  return triesIn(db);
}

/** Breaks the database in the middle of a repair, mends it, and expects the repair to end as if nothing had happened. */
async function survives(place, message, { breakIt, mend }) {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  let [asked, broken] = [0, undefined];
  const { db, addShop, run, idle } = await openWorkshop(async (request) => {
    if (request.model === "shop-agent" && ++asked === 12) broken = breakIt(db);
    await broken;
    return shopScript(request);
  }, place);
  const shop = await addShop();
  await startRepair(db, shop.failureId);
  run();

  await eventually(() => expect(String(logged.mock.calls)).toContain(message));
  await broken;
  const summary = Array.from({ length: 200_000 }, Math.random).join();
  expect(await db.auditEvent.create({ data: { kind: "settings", by: "Owner", summary } }).catch(explain)).toContain(
    message,
  );
  await mend(db);
  await idle();

  const { repair, repairs } = await shop.view();
  expect([repairs.length, repair]).toMatchObject([1, { job: { status: "done" }, round: { outcome: "fix_found" } }]);
  expect(await db.auditEvent.count({ where: { summary } })).toBe(0);
  undisturbed ??= await undisturbedTries();
  expect(await triesIn(db)).toEqual(undisturbed);
}

it.skipIf(POSTGRES)("says when the SQLite file can grow no more, and goes on once it can", async () => {
  const cap = (pages) => (db) => db.$queryRawUnsafe(`PRAGMA max_page_count = ${pages}`).then();
  await survives({}, FULL, { breakIt: cap(1), mend: cap(1_000_000) });
});

it.skipIf(POSTGRES)("says when SQLite's disk is full, and goes on once there is space", async ({ skip }) => {
  const { folder, fill, free } = smallDisk(skip, 16);
  await survives({ folder }, FULL, { breakIt: fill, mend: free });
});

it.skipIf(!OWN_CLUSTER)("says when PostgreSQL's disk is full, and goes on once there is space", async ({ skip }) => {
  const { folder, fill, free } = smallDisk(skip, 96);
  const { url } = await ownCluster(folder);
  await survives({ url }, FULL, { breakIt: fill, mend: free });
});

it.skipIf(!OWN_CLUSTER).each(["fast", "immediate"])(
  "says when PostgreSQL has stopped (%s), and goes on once it is back",
  async (mode) => {
    const { url, stop, start } = await ownCluster();
    await survives({ url }, "The database cannot be reached.", { breakIt: () => stop(mode), mend: start });
  },
);
