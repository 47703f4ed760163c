import { readdirSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import { runsPath } from "@/lib/dograh/runs/list-runs";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { DOGRAH_KEY, startFakeDograh } from "./dograh";
import { searchChunks } from "./dograh-search";
import { masked, newAgent, publishDraft, saveDraft } from "./dograh-store";

const fake = await startFakeDograh();
afterAll(() => fake.close());

function recorded(number) {
  const name = readdirSync(sharedPath("dograh-recorded/api")).find((file) => Number.parseInt(file, 10) === number);
  return JSON.parse(readFileSync(sharedPath("dograh-recorded/api", name), "utf8"));
}

/** Only these differ by nature: ids, times, and the wording of errors. */
const comparable = (body) =>
  JSON.parse(JSON.stringify(body), (key, value) =>
    /_at$|^detail$|^url$/.test(key) || (key === "id" && typeof value === "number") ? undefined : value,
  );

/** The status and every field that the stand-in gives must be as the real server gave them. */
async function replay(...numbers) {
  for (const number of numbers) {
    const { method, path, request_headers, request_body, status, response_body } = recorded(number);
    const headers = request_headers ?? { "x-api-key": DOGRAH_KEY };
    const response = await fetch(fake.url + path, {
      method,
      headers,
      body: request_body && JSON.stringify(request_body),
    });
    const text = await response.text();
    expect(response.status, `exchange ${number}`).toBe(status);
    if (status !== 200) continue;
    const [given, real] = [comparable(JSON.parse(text)), comparable(response_body)];
    const shared = Array.isArray(real) ? real : Object.fromEntries(Object.keys(given).map((key) => [key, real[key]]));
    expect(given, `exchange ${number}`).toEqual(shared);
  }
}

function create(id, name, definition) {
  fake.agents.set(id, newAgent(name, definition));
  return fake.agents.get(id);
}

describe.skipIf(!hasSharedData)("the Dograh stand-in, against a real server's exchanges", () => {
  const plain = () => recorded(1).request_body.workflow_definition;

  it("drafts, publishes and restores", async () => {
    create(9, "Support line", plain());
    await replay(2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, 16, 17);
  });

  it("overwrites a person's draft and ships its settings", async () => {
    create(10, "Shared draft", plain());
    await replay(22, 24, 25, 26, 27, 28, 29);
  });

  it("saves invalid graphs, refuses to publish them, and strips unknown fields", async () => {
    create(11, "Invalid graphs", plain());
    create(13, "Unknown keys", recorded(48).request_body.workflow_definition);
    await replay(31, 33, 34, 35, 37, 39, 40, 45, 46, 49);
  });

  it("keeps a key behind its own mask, and saves any other mask as the key", async () => {
    const agent = create(14, "Secrets", recorded(50).request_body.workflow_definition);
    const storedKey = () => agent.versions[0].workflow_json.nodes[3].data.qa_api_key;
    await replay(51, 52);
    expect(recorded(52).note).toContain(`: ${storedKey()}`);
    publishDraft(agent);
    await replay(53);
    publishDraft(agent);
    await replay(54, 55);
    expect(recorded(55).note).toContain(`: ${storedKey()}`);
    await replay(56);
    saveDraft(agent, recorded(53).request_body);
    publishDraft(agent);
    for (const number of [57, 58]) {
      await replay(number);
      expect(recorded(number).note).toContain(`: ${storedKey()}`);
    }
  });

  it("refuses the mask of an earlier model key", async () => {
    const agent = create(15, "Own model", plain());
    const withKey = (key) => JSON.parse(JSON.stringify(recorded(59).request_body).replace("key-3333", key));
    saveDraft(agent, withKey("key-3333"));
    expect(saveDraft(agent, masked(withKey("key-3333")))[0]).toBe(recorded(60).status);
    saveDraft(agent, withKey("key-4444"));
    await replay(61);
  });

  it("pages and filters runs", async () => {
    for (const run of [...recorded(74).response_body.runs, recorded(90).response_body]) fake.runs.set(run.id, run);
    await replay(63, 74, 75, 76, 77, 78, 80, 81, 82, 86, 90, 92, 115);
    for (const number of [70, 91]) fake.runs.set(recorded(number).response_body.id, recorded(number).response_body);
    await replay(71, 91);
  });

  it("lists tools and documents, and refuses bad keys and unknown agents", async () => {
    fake.tools.push(...recorded(96).response_body, ...recorded(97).response_body);
    fake.documents.push(...recorded(101).response_body.documents);
    await replay(96, 101, 102, 105, 107, 108, 109, 110, 111, 112, 114);
  });

  it("lists agents with their number of runs, and pages runs as a sync does", async () => {
    create(1, "Hotel receptionist", plain());
    const get = async (path) => (await fetch(fake.url + path, { headers: { "x-api-key": DOGRAH_KEY } })).json();
    const first = (list) => list.find(({ id }) => id === 1);
    expect(first(recorded(94).response_body)).toMatchObject(first(await get(recorded(94).path)));
    const before = recorded(74).response_body.runs[1];
    const { runs } = await get(`/api/v1${runsPath(1, "completed", "limit=100", before.created_at)}`);
    expect(runs).toEqual(
      recorded(74)
        .response_body.runs.slice(1)
        .map((run) => expect.objectContaining(run)),
    );
  });

  it("searches chunks, and not whole documents", async () => {
    const { documents } = JSON.parse(
      readFileSync(sharedPath("dograh-recorded/conversations/crane-knowledge-base.json")),
    );
    for (const { document, text } of documents) fake.files.set(document.custom_metadata.s3_key, text);
    const { request_body, response_body } = recorded(106);
    const [, given] = searchChunks(fake, request_body);
    // The real server's similarities come from an embedding model.
    const { similarity, ...nearest } = given.chunks[0];
    expect(response_body).toMatchObject({ ...given, chunks: [nearest, {}] });
    expect(JSON.stringify(searchChunks(fake, { query: "rental desk open", limit: 50 }))).not.toContain("Saturday");
  });

  it("fails whoever uses its text chat", async () => {
    const other = await startFakeDograh();
    await fetch(other.url + recorded(64).path, { method: "POST" });
    await expect(other.close()).rejects.toThrow("Text chat");
  });
});
