import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterEach, expect, it, vi } from "vitest";
import { bearerOf } from "@/lib/features/accounts/tokens";
import { rollBack } from "@/lib/features/release/roll-back";
import { liveVersion } from "@/lib/store/queries/versions";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { RELEASE_API_KEY, RELEASE_DATA, RELEASE_SECRET } from "@/test/fixtures/release-data";
import { everyRow } from "@/test/harness/every-row";
import { OWNER, VIEWS } from "@/test/harness/views";
import { scratchFolder, scratchStore, scratchUrl } from "@/test/harness/workshop";
import { restore } from "./restore";

afterEach(() => vi.unstubAllEnvs());

it("opens the database and the backup of every release, and finds them whole", async () => {
  vi.stubEnv("REGRAFT_SECRET", RELEASE_SECRET);
  const releases = readdirSync(RELEASE_DATA);
  expect(releases).toContain("0.1.0");
  for (const release of releases) {
    const file = (name) => join(RELEASE_DATA, release, name);
    const { token, rows } = JSON.parse(readFileSync(file("contents.json"), "utf8"));
    const [folder, place] = [scratchFolder(), { folder: scratchFolder(), url: await scratchUrl() }];
    writeFileSync(join(folder, "regraft.db"), gunzipSync(readFileSync(file("regraft.db.gz"))));
    await restore(file("regraft.backup"), place.folder, place.url);
    const [opened, store] = [await scratchStore({ folder, url: "" }), await scratchStore(place)];
    const { db } = store;

    const tables = await everyRow(opened.db);
    expect(Object.fromEntries(Object.keys(rows).map((table) => [table, tables[table].length]))).toEqual(rows);
    expect(await everyRow(db)).toEqual(tables);
    expect((await modelSettings(store)).models.apiKey).toBe(RELEASE_API_KEY);
    expect(await bearerOf(store, token)).toMatchObject({ role: "admin" });
    const views = await Promise.all((await db.failure.findMany()).map(({ id }) => VIEWS.failure(db, { id })));
    const fixed = { failure: { resolvedIn: 2 }, repair: { round: { outcome: "fix_found" } } };
    expect(views).toMatchObject([fixed, fixed]);

    const { id: agentId } = await db.agent.findFirst({ where: { link: null } });
    expect(await rollBack(store, { agentId, to: 1, seenLive: 2 }, OWNER)).toBe(3);
    expect(await liveVersion(db, agentId)).toMatchObject({ fixes: [] });
  }
});
