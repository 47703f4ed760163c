import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import envPaths from "env-paths";
import type { OnProgress } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { convertToGguf } from "./convert-to-gguf";
import { downloadFile } from "./download-file";

export type ModelSource = {
  owner: string;
  name: string;
  revision: string;
  files: { name: string; bytes: number; sha256: string }[];
};

export const BUILT_IN_MODEL: ModelSource = {
  owner: "HuggingFaceTB",
  name: "SmolLM2-1.7B-Instruct",
  revision: "31b70e2e869a7173562077fd711b654946d38674",
  files: [
    { name: "config.json", bytes: 908, sha256: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea" },
    {
      name: "tokenizer.json",
      bytes: 2_104_556,
      sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    },
    {
      name: "model.safetensors",
      bytes: 3_422_777_952,
      sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
    },
  ],
};

type Watch = { onProgress: OnProgress; signal: AbortSignal };

/** The path of the GGUF file to run, fetched and converted first if need be. */
export async function modelFile(settings: ModelSettings, source: ModelSource, watch: Watch): Promise<string> {
  const { localModel } = settings;
  const hubUrl = settings.hubUrl?.replace(/\/$/, "") ?? "https://huggingface.co";
  const folder = settings.modelsDir ?? join(envPaths("regraft", { suffix: "" }).cache, "models");
  if (localModel?.startsWith("hf:")) return fetchGguf(localModel, folder, hubUrl, watch);
  if (localModel) {
    if (existsSync(localModel)) return resolve(localModel);
    throw new ModelError("settings", `REGRAFT_LOCAL_MODEL names ${localModel}, which does not exist.`);
  }

  const target = join(folder, `${source.name}-${source.revision.slice(0, 7)}.Q8_0.gguf`);
  if (existsSync(target)) return target;
  await whileLocked(folder, watch.signal, async (signal) => {
    if (existsSync(target)) return;
    const downloads = `${target}.source`;
    const address = `${hubUrl}/${source.owner}/${source.name}/resolve/${source.revision}`;
    const total = source.files.reduce((sum, file) => sum + file.bytes, 0);
    let earlier = 0;
    for (const { name, bytes, sha256 } of source.files) {
      const onBytes = (done: number): void => watch.onProgress({ stage: "downloading", done: earlier + done, total });
      await downloadFile({ url: `${address}/${name}`, path: join(downloads, name), sha256 }, { onBytes, signal });
      earlier += bytes;
    }
    await convertToGguf(downloads, target, (progress) => {
      signal.throwIfAborted();
      watch.onProgress(progress);
    });
    await rm(downloads, { recursive: true });
  });
  return target;
}

async function fetchGguf(address: string, folder: string, hubUrl: string, watch: Watch): Promise<string> {
  const [, repository, file] = /^hf:(\w[\w.-]*\/\w[\w.-]*)\/((?:\w[\w.-]*\/)*\w[\w.-]*\.gguf)$/.exec(address) ?? [];
  if (!repository || !file) {
    throw new ModelError("settings", `REGRAFT_LOCAL_MODEL is ${address}. Write it as hf:owner/repository/file.gguf.`);
  }
  const path = join(folder, repository, file);
  if (existsSync(path)) return path;
  const onBytes = (done: number, total: number): void => watch.onProgress({ stage: "downloading", done, total });
  await whileLocked(folder, watch.signal, (signal) =>
    downloadFile({ url: `${hubUrl}/${repository}/resolve/main/${file}`, path }, { onBytes, signal }),
  );
  return path;
}

/** Two processes may start at once. One works while the other waits, and a dead one's lock goes stale. */
async function whileLocked<T>(
  folder: string,
  cancel: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const { lock } = (await import("proper-lockfile")).default;
  const lost = new AbortController();
  const options = {
    lockfilePath: join(folder, ".lock"),
    stale: 20_000,
    onCompromised: (error: Error) => lost.abort(error),
  };
  await mkdir(folder, { recursive: true });
  for (;;) {
    const release = await lock(folder, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
    });
    if (release) return work(AbortSignal.any([cancel, lost.signal])).finally(release);
    await sleep(500, undefined, { signal: cancel });
  }
}
