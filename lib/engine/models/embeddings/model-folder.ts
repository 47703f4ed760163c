import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { downloadFile } from "@/lib/engine/models/built-in/download-file";
import type { ModelSettings } from "@/lib/engine/models/settings";

export const EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";
const REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
const CHECKSUMS = {
  "config.json": "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7",
  "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
  "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};
/** A firewall that drops packets must not hold up a check, while a slow line gets time once it answers. */
const PATIENCE_MS = { toAnswer: 5_000, toGoOn: 60_000 };

export function modelFolder({ modelsDir }: ModelSettings): string {
  const models = modelsDir ?? join(envPaths("regraft", { suffix: "" }).cache, "models");
  return resolve(models, `all-MiniLM-L6-v2-${REVISION.slice(0, 7)}`);
}

async function fetchFile(url: string, path: string, sha256: string): Promise<void> {
  const stalled = new AbortController();
  const giveUp = (): void => stalled.abort(new Error(`${new URL(url).host} did not answer in time`));
  let timer = setTimeout(giveUp, PATIENCE_MS.toAnswer);
  const onBytes = (): void => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, PATIENCE_MS.toGoOn);
  };
  await downloadFile({ url, path, sha256 }, { onBytes, signal: stalled.signal }).finally(() => clearTimeout(timer));
}

/** The folder gets its name only when it is whole, so two processes may download at once. */
export async function downloadModel(folder: string, hubUrl = "https://huggingface.co"): Promise<void> {
  if (existsSync(folder)) return;
  await mkdir(dirname(folder), { recursive: true });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    const address = `${hubUrl.replace(/\/$/, "")}/${EMBEDDING_MODEL}/resolve/${REVISION}`;
    for (const [name, sha256] of Object.entries(CHECKSUMS)) {
      await fetchFile(`${address}/${name}`, join(partial, name), sha256);
    }
    await rename(partial, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
