import { once } from "node:events";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { hasEmbedder, realEmbedder } from "@/test/harness/real-embedder";
import { openEmbedder, similarity } from "./embedder";

async function withHub(answer) {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const modelsDir = await mkdtemp(join(tmpdir(), "regraft-embeddings-"));
  onTestFinished(async () => {
    server.closeAllConnections();
    server.close();
    await rm(modelsDir, { recursive: true });
  });
  const hubUrl = `http://127.0.0.1:${Object(server.address()).port}`;
  return { paths, modelsDir, embedder: openEmbedder({ modelsDir, hubUrl }) };
}

describe("without the model", () => {
  it("contacts nothing until there is a text", async () => {
    const { embedder, paths } = await withHub((response) => response.end());
    expect(await embedder.embed([])).toEqual([]);
    expect(paths).toEqual([]);
  });

  it.each([
    ["refuses", (response) => response.writeHead(403).end(), /HTTP 403/],
    ["sends another file", (response) => response.end("{}"), /checksum/],
    ["never answers", () => {}, /did not answer/],
  ])("is an outage, asked once and leaving no files, when the hub %s", async (_, answer, cause) => {
    const { embedder, paths, modelsDir } = await withHub(answer);
    const outage = { name: "ModelError", fault: "outage", message: expect.stringMatching(cause) };
    await expect(embedder.embed(["a"])).rejects.toMatchObject(outage);
    await expect(embedder.embed(["b"])).rejects.toMatchObject(outage);
    expect(paths).toEqual([expect.stringContaining("/Xenova/all-MiniLM-L6-v2/resolve/")]);
    expect(await readdir(modelsDir)).toEqual([]);
  });
});

describe.skipIf(!hasEmbedder)("with the model", () => {
  it("gives unit vectors of 384 dimensions, whatever the text's length", async () => {
    for (const vector of await realEmbedder.embed(["", "Dogs may wait inside.", "long ".repeat(50_000)])) {
      expect(vector).toHaveLength(384);
      expect(similarity(vector, vector)).toBeCloseTo(1, 4);
    }
  });

  it("puts a paraphrase nearer than another topic", async () => {
    const [asked, near, far] = await realEmbedder.embed([
      "Can I bring my puppy?",
      "Dogs are welcome.",
      "We take cash.",
    ]);
    expect(similarity(asked, near)).toBeGreaterThan(similarity(asked, far) + 0.2);
  });

  it("gives a text the same vector in any company", async () => {
    const [alone] = await realEmbedder.embed(["Dogs are welcome."]);
    expect((await realEmbedder.embed(["A much longer text about cash.", "Dogs are welcome."]))[1]).toEqual(alone);
  });
});
