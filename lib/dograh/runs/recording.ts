import { Readable } from "node:stream";
import { z } from "zod";
import type { Dograh } from "@/lib/dograh/connect";
import { openStored } from "@/lib/dograh/storage";
import { CALLER, type LoggedTurn, loggedTurns } from "@/lib/engine/calls/run-log";

/** `key` names the file in Dograh's storage. `cues` has the second at which each turn begins. */
export type Recording = { key: string; cues: number[] };

const runSchema = z.object({
  workflow_id: z.number(),
  recording_url: z.string().nullish(),
  logs: z.object({ realtime_feedback_events: z.array(z.looseObject({})).nullish() }).nullish(),
});

/** A payload's time is when the speech began, and an event's own when it ended. */
function startOf({ events }: LoggedTurn): number {
  const first = events.find(({ type }) => type === CALLER) ?? events[0];
  return Date.parse(first?.payload.timestamp ?? first?.timestamp ?? "");
}

export async function findRecording(dograh: Dograh, agent: number, runId: number): Promise<Recording | null> {
  const { workflow_id, recording_url, logs } = await dograh.get(`/workflow/${agent}/runs/${runId}`, runSchema);
  if (workflow_id !== agent || !recording_url) return null;
  const starts = loggedTurns(logs?.realtime_feedback_events ?? []).map(startOf);
  // Dograh starts recording as it enters the first node.
  return { key: recording_url, cues: starts.map((start) => Math.max(0, start - (starts[0] ?? 0)) / 1000 || 0) };
}

/** The type is ours to say: whatever the storage holds must never be shown as a page. */
export async function streamRecording(dograh: Dograh, key: string, range: string | null): Promise<Response> {
  const file = await openStored(dograh, key, range ? { range } : {});
  const headers = new Headers({ "content-type": key.endsWith(".mp3") ? "audio/mpeg" : "audio/wav" });
  for (const name of ["accept-ranges", "content-length", "content-range"] as const)
    if (file.headers[name]) headers.set(name, file.headers[name]);
  return new Response(Readable.toWeb(file) as ReadableStream, { status: file.statusCode, headers });
}
