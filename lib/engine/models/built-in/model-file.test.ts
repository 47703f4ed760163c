import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { ModelProgress } from "@/lib/engine/models/chat-model";
import { openModels } from "@/lib/engine/models/open-models";
import { TINY_LLAMA, tinyLlamaOdds } from "@/test/fakes/tiny-llama";
import { loadLlama, startLlama } from "./load-llama";
import { type ModelSource, modelFile } from "./model-file";

const source: ModelSource = {
  owner: "tests",
  name: "tiny",
  revision: "abcdef0123",
  files: Object.entries(TINY_LLAMA).map(([name, bytes]) => ({
    name,
    bytes: bytes.length,
    sha256: createHash("sha256").update(bytes).digest("hex"),
  })),
};

/** A hub on loopback. `weights` can spoil what it sends of the weights: a short body ends in a dropped connection. */
async function startHub(weights = (rest: Buffer, _from: number): Buffer | null => rest) {
  const starts: number[] = [];
  const server = createServer((request, response) => {
    const name = basename(request.url ?? "");
    const from = Number(/\d+/.exec(request.headers.range ?? "0")?.[0]);
    const rest = (TINY_LLAMA[name] ?? Buffer.from("GGUF")).subarray(from);
    if (name === "model.safetensors") starts.push(from);
    const body = name === "model.safetensors" ? weights(rest, from) : rest;
    if (!body) return void response.writeHead(503).end();
    response.writeHead(from ? 206 : 200, { "content-length": rest.length }).write(body);
    if (body.length === rest.length) response.end();
    else setTimeout(() => response.destroy(), 300);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const modelsDir = mkdtempSync(join(tmpdir(), "regraft-models-"));
  onTestFinished(() => {
    server.close();
    rmSync(modelsDir, { recursive: true });
  });
  const settings = { modelsDir, hubUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  const progress: ModelProgress[] = [];
  const watch = { onProgress: (step: ModelProgress) => void progress.push(step), signal: new AbortController().signal };
  return {
    settings,
    starts,
    progress,
    get: (localModel?: string) => modelFile({ ...settings, localModel }, source, watch),
  };
}

test("two users at once share one download, and only the converted file is kept", async () => {
  const { get, starts, progress, settings } = await startHub();
  const [first, second] = await Promise.all([get(), get()]);
  expect(second).toBe(first);
  expect(starts).toEqual([0]);
  expect(readdirSync(settings.modelsDir)).toEqual([basename(first)]);
  expect(progress.filter(({ done, total }) => done === total).map(({ stage }) => stage)).toEqual([
    "downloading",
    "converting",
  ]);
});

test("a broken download is an outage, and the next run resumes it", async () => {
  let down = true;
  const { get, starts } = await startHub((rest, from) => (!down ? rest : from ? null : rest.subarray(0, 5000)));
  await expect(get()).rejects.toMatchObject({ fault: "outage", message: expect.stringContaining("503") });
  down = false;
  await get();
  expect(starts).toEqual([0, 5000, 5000]);
});

test("damaged weights are thrown away, never converted", async () => {
  let damaged = true;
  const { get, starts } = await startHub((rest) => (damaged ? Buffer.alloc(rest.length) : rest));
  await expect(get()).rejects.toThrow("checksum");
  damaged = false;
  await get();
  expect(starts).toEqual([0, 0]);
});

test("an hf: address is fetched as it is, and must name a file", async () => {
  const { get } = await startHub();
  expect(readFileSync(await get("hf:tests/tiny/tiny.gguf"), "utf8")).toBe("GGUF");
  await expect(get("hf:tests/tiny")).rejects.toMatchObject({ fault: "settings" });
});

test("a local file that is missing or is no model is a settings error", async () => {
  const { settings } = await startHub();
  writeFileSync(join(settings.modelsDir, "notes.gguf"), "not a model");
  for (const name of ["missing.gguf", "notes.gguf"]) {
    const models = openModels({ ...settings, localModel: join(settings.modelsDir, name) });
    const failure = { fault: "settings", message: expect.stringContaining(name) };
    await expect(models.agent.complete({ messages: [] })).rejects.toMatchObject(failure);
    expect(models.requests).toBe(0);
  }
});

test("llama.cpp gives the converted model the odds of the original, whatever it was asked before", async () => {
  const model = await loadLlama(await startLlama(), await (await startHub()).get(), () => {});
  onTestFinished(() => model.close());
  for (const text of ["brakepads", "brakepadsplease", "brakedisc", "oil", "brakepad", "long".repeat(200)]) {
    const tokens = model.tokenize(text, false);
    const expected = tinyLlamaOdds(tokens);
    const odds = [...(await model.next(tokens))];
    const distance = odds.reduce((sum, [token, chance]) => sum + Math.abs(chance - (expected[token] ?? 0)), 0);
    expect(odds.length).toBeGreaterThan(10);
    expect(distance).toBeLessThan(0.05);
  }
});

test("a graphics card that cannot be used is explained before anything is downloaded", async () => {
  const { settings } = await startHub();
  const gpu = process.platform === "darwin" ? "cuda" : "metal";
  const models = openModels({ ...settings, gpu });
  onTestFinished(() => models.close());
  await expect(models.agent.complete({ messages: [{ role: "user", content: "Hello" }] })).rejects.toThrow(
    new RegExp(`cannot use ${gpu} here.*driver.*Unset REGRAFT_GPU`),
  );
  expect(readdirSync(settings.modelsDir)).toEqual([]);
});
