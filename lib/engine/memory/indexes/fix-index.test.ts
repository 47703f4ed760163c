import { randomUUID } from "node:crypto";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { stableId } from "@/lib/engine/memory/rules/rule";
import { startFakeActian } from "@/test/fakes/actian";
import { fakeFixStore } from "@/test/fakes/fix-store";
import { startFakeQdrant } from "@/test/fakes/qdrant";
import { briefIn, CLINIC, GARAGE, memoryStory } from "@/test/fixtures/memory-story";
import { indexSettingsFromEnv, openIndex } from "./open-index";

const FAKES = { qdrant: startFakeQdrant, actian: startFakeActian };
const PROMOTED = { decision: "promoted" };
const [garage, clinic] = [await briefIn(GARAGE), await briefIn(CLINIC)];

/** A real server when REGRAFT_TEST_QDRANT_URL or REGRAFT_TEST_ACTIAN_URL names one, and otherwise a stand-in. */
async function serve(kind, mayBeReal) {
  if (kind === "embedded") return { settings: { kind }, close() {} };
  const collection = `regraft_test_${randomUUID()}`;
  const [url, apiKey] = ["URL", "KEY"].map((name) => process.env[`REGRAFT_TEST_${kind.toUpperCase()}_${name}`]);
  if (url && mayBeReal) {
    const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
    const close = () => fetch(`${url.replace(/\/$/, "")}/collections/${collection}`, { method: "DELETE", headers });
    return { settings: { kind, url, apiKey, collection, timeoutMs: 10_000 }, close };
  }
  const fake = await FAKES[kind]("secret");
  const points = () => [...fake.collections.get(collection).points.values()];
  return { fake, points, settings: { kind, url: fake.url, apiKey: "secret", collection }, close: fake.close };
}

const toward = (angle) => Float32Array.from({ length: 384 }, (_, at) => [Math.cos(angle), Math.sin(angle)][at] ?? 0);
const point = (name, shape, angle, family = "ours") => ({
  id: stableId(name),
  vector: toward(angle),
  payload: { family, shape, status: "candidate" },
});

describe.each(["embedded", "qdrant", "actian"])("the %s index", (kind) => {
  let served = null;
  beforeEach(async () => {
    served = await serve(kind, true);
  });
  afterEach(() => served.close());

  it("finds the nearest distinct shapes of a family, however many points share one", async () => {
    const index = openIndex(fakeFixStore(), served.settings);
    expect(await index.open()).toEqual({ isEmpty: true });
    const crowd = Array.from({ length: 80 }, (_, each) => point(`crowd ${each}`, "same", 0));
    await index.upsert([point("c", "far", 1), point("b", "near", 0.5), point("d", "other", 0, "theirs"), ...crowd]);
    expect(await index.open()).toEqual({ isEmpty: false });
    expect(await index.nearest(toward(0), "ours", 2)).toEqual([
      { shape: "same", similarity: expect.closeTo(1, 3) },
      { shape: "near", similarity: expect.closeTo(Math.cos(0.5), 3) },
    ]);
    expect((await index.nearest(toward(1), "ours", 9)).map(({ shape }) => shape)).toEqual(["far", "near", "same"]);
  });

  it("starts empty without complaint, and then recalls a fix", async () => {
    const story = memoryStory(served);
    expect(await story.recall(clinic)).toEqual({ candidate: null, lessons: [] });
    await story.keep(garage, "Never guess.", "survived", PROMOTED);
    const { candidate, notice } = await story.recall(clinic);
    expect([candidate.patch.text, notice]).toEqual(["Never guess.", undefined]);
    expect(await story.store.findFixes({ indexedIn: "" })).toEqual([]);
  });
});

describe.each(["qdrant", "actian"])("a %s server", (kind) => {
  let served = null;
  beforeEach(async () => {
    served = await serve(kind, false);
  });
  afterEach(() => served.close());

  it("holds one point for a patch as it moves, and nothing of its agent", async () => {
    const story = memoryStory(served);
    const decide = await story.keep(garage, "Never guess a price.", "survived");
    const statuses = [];
    for (const decision of ["none", "rejected", "promoted", "rolled_back"]) {
      await decide({ decision, ...(decision === "rejected" && { reason: "Wrong tone" }) });
      await story.memory.catchUp();
      statuses.push(...served.points().map(({ payload }) => `${payload.status} ${payload.reason}`.trim()));
    }
    expect(statuses).toEqual(["candidate", "rejected Wrong tone", "promoted", "rolled_back"]);
    expect(JSON.stringify(served.points())).not.toMatch(/garage|price/);
  });

  it.each(["refusing", "hanging"])("that is %s blocks no repair, and catches up", async (state) => {
    const story = memoryStory({ settings: { ...served.settings, timeoutMs: 100 } });
    served.fake.state = state;
    await (await story.repair(GARAGE)).decide(PROMOTED);
    const { winner, proposed } = await story.repair(CLINIC);
    expect([winner.fromMemory, proposed.memoryNotice.kind]).toEqual([true, "index_down"]);
    served.fake.state = "up";
    expect(await memoryStory({ ...served, store: story.store }).memory.catchUp()).toBeNull();
    expect(served.points()).toHaveLength(6);
  });

  it("is rebuilt after a switch or a wipe, and keeps its points over a restart", async () => {
    const { store, keep, memory: embedded } = memoryStory();
    for (let each = 0; each < 250; each++) await keep(garage, "Never guess.", "survived");
    await embedded.catchUp();
    const { memory, recall } = memoryStory({ ...served, store });
    expect((await recall(clinic)).candidate.patch.text).toBe("Never guess.");
    await memory.catchUp();
    expect(served.points()).toHaveLength(250);
    served.fake.collections.clear();
    await memory.catchUp();
    for (const collection of served.fake.collections.values()) collection.isOpen = false;
    expect((await recall(clinic)).notice).toBeUndefined();
    expect(served.points()).toHaveLength(250);
  });

  it("says that a key was refused, without showing it", async () => {
    const { message } = await memoryStory({ settings: { ...served.settings, apiKey: "hunter2" } }).memory.catchUp();
    expect(message).toMatch(/127\.0\.0\.1.*HTTP 401/);
    expect(message).not.toContain("hunter2");
  });
});

it("reads its settings from the environment, and names a bad one", () => {
  expect(indexSettingsFromEnv({})).toEqual({ kind: "embedded" });
  const env = { REGRAFT_INDEX: "Qdrant", REGRAFT_INDEX_URL: "http://localhost:6333" };
  expect(indexSettingsFromEnv(env)).toEqual({ kind: "qdrant", url: "http://localhost:6333" });
  expect(() => indexSettingsFromEnv({ REGRAFT_INDEX: "other" })).toThrow(/embedded, qdrant or actian/);
  expect(() => indexSettingsFromEnv({ ...env, REGRAFT_INDEX_URL: "localhost" })).toThrow(/REGRAFT_INDEX_URL.*http/);
  expect(() => indexSettingsFromEnv({ ...env, REGRAFT_INDEX_KEY: "a b" })).toThrow(/REGRAFT_INDEX_KEY/);
});
