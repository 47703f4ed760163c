import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import envPaths from "env-paths";
import type { OnProgress } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import type { ModelSettings } from "@/lib/engine/models/settings";
import { usesEndpoint } from "@/lib/engine/models/settings";
import { convertToGguf } from "./convert-to-gguf";
import { downloadFile, NotOnHub } from "./download-file";
import type { ModelSource, Published } from "./model-source";
import { BUILT_IN_MODEL } from "./model-source";

type Watch = { onProgress: OnProgress; signal: AbortSignal };

export function modelsFolder({ modelsDir }: ModelSettings): string {
  return modelsDir ?? join(envPaths("regraft", { suffix: "" }).cache, "models");
}

function placesOf(
  settings: ModelSettings,
  { name, gguf, weights }: ModelSource,
): [published: string, converted: string] {
  const folder = modelsFolder(settings);
  return [join(folder, gguf.files[0]?.name ?? ""), join(folder, `${name}-${weights.revision.slice(0, 7)}.Q4_0.gguf`)];
}

export function isDownloaded(settings: ModelSettings, source: ModelSource): boolean {
  return placesOf(settings, source).some(existsSync);
}

/** Whether playing the agent would first download the built-in model. */
export function needsDownload(settings: ModelSettings): boolean {
  return !usesEndpoint(settings) && !isDownloaded(settings, BUILT_IN_MODEL);
}

/** The path of the GGUF file to run, fetched and converted first if need be. */
export async function modelFile(settings: ModelSettings, source: ModelSource, watch: Watch): Promise<string> {
  const { localModel } = settings;
  const hubUrl = settings.hubUrl?.replace(/\/$/, "") ?? "https://huggingface.co";
  const folder = modelsFolder(settings);
  if (localModel?.startsWith("hf:")) return fetchGguf(localModel, folder, hubUrl, watch);
  if (localModel) {
    if (existsSync(localModel)) return resolve(localModel);
    throw new ModelError("settings", `REGRAFT_LOCAL_MODEL names ${localModel}, which does not exist.`);
  }

  const [published, converted] = placesOf(settings, source);
  const onDisk = (): string | undefined => [published, converted].find(existsSync);
  async function fetchOne(signal: AbortSignal): Promise<string> {
    try {
      await fetchAll(source.gguf, hubUrl, folder, { ...watch, signal });
      return published;
    } catch (error) {
      if (!(error instanceof ModelError && error.cause instanceof NotOnHub)) throw error;
    }
    const downloads = `${converted}.source`;
    await fetchAll(source.weights, hubUrl, downloads, { ...watch, signal });
    await convertToGguf(downloads, converted, (progress) => {
      signal.throwIfAborted();
      watch.onProgress(progress);
    });
    await rm(downloads, { recursive: true });
    return converted;
  }
  return onDisk() ?? whileLocked(folder, watch.signal, async (signal) => onDisk() ?? fetchOne(signal));
}

async function fetchAll(
  { repository, revision, files }: Published,
  hubUrl: string,
  folder: string,
  { onProgress, signal }: Watch,
): Promise<void> {
  const total = files.reduce((sum, file) => sum + file.bytes, 0);
  let earlier = 0;
  for (const { name, bytes, sha256 } of files) {
    const onBytes = (done: number): void => onProgress({ stage: "downloading", done: earlier + done, total });
    const url = `${hubUrl}/${repository}/resolve/${revision}/${name}`;
    await downloadFile({ url, path: join(folder, name), sha256 }, { onBytes, signal });
    earlier += bytes;
  }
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
