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
import { modelFile } from "./model-file";
import { deleteOldModel } from "./old-model";

const published = (files: Record<string, Buffer>) => ({
  repository: "tests/tiny",
  revision: "abcdef0123",
  files: Object.entries(files).map(([name, bytes]) => ({
    name,
    bytes: bytes.length,
    sha256: createHash("sha256").update(bytes).digest("hex"),
  })),
});
const source = { name: "tiny", gguf: published({ "ready.gguf": Buffer.from("GGUF") }), weights: published(TINY_LLAMA) };

/** A hub on loopback. `weights` can spoil what it sends of the weights: a short body ends in a dropped connection. */
async function startHub(weights = (rest: Buffer, _from: number): Buffer | null => rest, ggufStatus = 403) {
  const starts: number[] = [];
  const server = createServer((request, response) => {
    const name = basename(request.url ?? "");
    if (name === "ready.gguf" && ggufStatus !== 200) return void response.writeHead(ggufStatus).end();
    const from = Number(/\d+/.exec(request.headers.range ?? "0")?.[0]);
    const rest = (TINY_LLAMA[name] ?? Buffer.from("GGUF")).subarray(from);
    if (name === "model-1.safetensors") starts.push(from);
    const body = name === "model-1.safetensors" ? weights(rest, from) : rest;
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

test("the published file is taken as it is, and the weights are left alone", async () => {
  const { get, starts } = await startHub(undefined, 200);
  expect([readFileSync(await get(), "utf8"), starts]).toEqual(["GGUF", []]);
});

test("a hub that is down is not taken for one that lacks the published file", async () => {
  const { get, starts } = await startHub(undefined, 503);
  await expect(get()).rejects.toMatchObject({ fault: "outage" });
  expect(starts).toEqual([]);
});

test("only the earlier model's file is deleted, and not while it is the one to run", async () => {
  const { settings } = await startHub();
  const old = join(settings.modelsDir, "SmolLM2-1.7B-Instruct-31b70e2.Q8_0.gguf");
  for (const path of [old, join(settings.modelsDir, "mine.gguf")]) writeFileSync(path, "GGUF");
  expect(await deleteOldModel({ ...settings, localModel: old })).toBeNull();
  expect(await deleteOldModel(settings)).toEqual({ path: old, bytes: 4 });
  expect(readdirSync(settings.modelsDir)).toEqual(["mine.gguf"]);
});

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
  const { get, starts } = await startHub((rest, from) => (!down ? rest : from ? null : rest.subarray(0, 2000)));
  await expect(get()).rejects.toMatchObject({ fault: "outage", message: expect.stringContaining("503") });
  down = false;
  await get();
  expect(starts).toEqual([0, 2000, 2000]);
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
  for (const text of ["brakepads", "brakepadsplease", "brakedisc", "oil", "brakepad", "long".repeat(250)]) {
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
