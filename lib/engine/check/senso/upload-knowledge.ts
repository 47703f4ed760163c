import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { required } from "@/lib/base/invariant";
import type { SourceFile } from "@/lib/base/source-file";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { askSenso, SensoError } from "./client";
import type { SensoSettings } from "./settings";

/** Searches are scoped by `contentId`, and the text is replaced by `nodeId`. `version` is the file's, as sent. */
type SensoCopy = { contentId: string; nodeId: string; version: string };

export type Upload = {
  name: string;
  /** `processing` is accepted and not yet searchable. `duplicate` is text that Senso already holds, under unknown ids. */
  status: "ready" | "processing" | "duplicate" | "failed";
  problem: string | null;
  copy: SensoCopy | null;
};

type UploadOptions = {
  /** The results of the last upload. With them, a changed file replaces its copy and an unchanged one is not sent. */
  earlier?: Upload[];
  choices?: Choice[];
  waitSeconds?: number;
  signal?: AbortSignal;
};

const POLL_EVERY_MS = 1_000;
const createdSchema = z.object({ id: z.string(), kb_node_id: z.string() });
const nodeSchema = z.object({ content: z.object({ processing_status: z.string() }) });

const pathOf = ({ nodeId }: SensoCopy): string => `/org/kb/nodes/${encodeURIComponent(nodeId)}`;

/** Sends the text that Regraft read, so that every format is accepted and each table row carries its headings. */
async function send(
  settings: SensoSettings,
  file: SourceFile,
  old: Upload | undefined,
  { choices, signal }: UploadOptions,
): Promise<SensoCopy> {
  const { version, passages } = required((await readKnowledge([file], choices)).documents[0], "a document");
  const body = { title: file.name, text: passages.map(({ text }) => text).join("\n\n") };
  if (old?.copy) {
    const path = pathOf(old.copy);
    const isCurrent = old.copy.version === version && old.status !== "failed";
    try {
      const request = isCurrent
        ? { method: "GET" as const, path }
        : { method: "PUT" as const, path: `${path}/raw`, body };
      await askSenso(settings, { ...request, signal }, z.unknown());
      return { ...old.copy, version };
    } catch (error) {
      const wasDeleted = error instanceof SensoError && error.status === 404;
      if (!wasDeleted) throw error;
    }
  }
  const created = await askSenso(settings, { method: "POST", path: "/org/kb/raw", body, signal }, createdSchema);
  return { contentId: created.id, nodeId: created.kb_node_id, version };
}

async function polled(settings: SensoSettings, upload: Upload, signal?: AbortSignal): Promise<Upload> {
  if (upload.status !== "processing" || !upload.copy) return upload;
  try {
    const { content } = await askSenso(settings, { method: "GET", path: pathOf(upload.copy), signal }, nodeSchema);
    if (content.processing_status === "failed")
      return { ...upload, status: "failed", problem: "Senso accepted the text and could not process it." };
    return { ...upload, status: content.processing_status === "complete" ? "ready" : "processing", problem: null };
  } catch (error) {
    if (!(error instanceof SensoError)) throw error;
    return { ...upload, problem: error.message };
  }
}

/** One result for each file, in order. A failure never costs the ids of the files that were already sent. */
export async function uploadKnowledge(
  settings: SensoSettings,
  files: SourceFile[],
  { earlier = [], choices, waitSeconds = 60, signal }: UploadOptions = {},
): Promise<Upload[]> {
  let uploads: Upload[] = [];
  let lasting: SensoError | undefined;
  for (const file of files) {
    const { name } = file;
    const old = earlier.find((upload) => upload.name === name);
    try {
      if (lasting) throw lasting;
      uploads.push({
        name,
        status: "processing",
        problem: null,
        copy: await send(settings, file, old, { choices, signal }),
      });
    } catch (error) {
      if (!(error instanceof SensoError || error instanceof InputError)) throw error;
      if (error instanceof SensoError && error.fault !== "request") lasting = error;
      const isDuplicate = error instanceof SensoError && error.status === 409 && !old?.copy;
      const problem = isDuplicate ? "Senso already holds this text, and does not say under which id." : error.message;
      uploads.push({ name, status: isDuplicate ? "duplicate" : "failed", problem, copy: old?.copy ?? null });
    }
  }
  const deadline = Date.now() + waitSeconds * 1000;
  for (;;) {
    const before = uploads;
    uploads = [];
    for (const upload of before) uploads.push(await polled(settings, upload, signal));
    const isWaiting = uploads.some(({ status, problem }) => status === "processing" && problem === null);
    if (!isWaiting || Date.now() >= deadline) return uploads;
    await sleep(POLL_EVERY_MS, undefined, { signal });
  }
}
