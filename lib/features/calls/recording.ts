import { CARD_MASK } from "@/lib/base/privacy/cards";
import { Denial } from "@/lib/base/refusal";
import type { Dograh } from "@/lib/dograh/connect";
import { findRecording, type Recording, streamRecording } from "@/lib/dograh/runs/recording";
import { callWithoutCards } from "@/lib/engine/calls/call-without-cards";
import type { Keys, Queries } from "@/lib/store/database";
import { storedCalls } from "@/lib/store/queries/calls";
import { openDograh } from "@/lib/store/queries/dograh-link";

/** `none` for a chat, and for a call that did not come from a connected Dograh. */
export type RecordingState = "playable" | "holds_card" | "none";

async function runOf(
  db: Queries,
  callId: number,
): Promise<{ agentId: string; runId: number } | Exclude<RecordingState, "playable">> {
  const run = await db.dograhRun.findFirst({ where: { callId, agent: { link: { isNot: null } } } });
  const [stored] = run ? await storedCalls(db, { id: callId }) : [];
  if (!run || stored?.call.channel !== "voice") return "none";
  // Masked again, since an earlier release may have missed a card.
  return JSON.stringify(callWithoutCards(stored.call)).includes(CARD_MASK) ? "holds_card" : run;
}

export async function recordingState(db: Queries, callId: number): Promise<RecordingState> {
  const run = await runOf(db, callId);
  return typeof run === "string" ? run : "playable";
}

async function recordingOf(keys: Keys, callId: number): Promise<Recording & { dograh: Dograh }> {
  const run = await runOf(keys.db, callId);
  if (run === "holds_card")
    throw new Denial(403, "A card number was said in this call, so its recording is not played.");
  const connected = run !== "none" && (await openDograh(keys, run.agentId));
  const recording = connected && (await findRecording(connected.dograh, connected.workflowId, run.runId));
  if (!recording) throw new Denial(404, "Dograh has no recording of this call.");
  return { ...recording, dograh: connected.dograh };
}

/** The second of the recording at which each turn begins. */
export async function recordingCues(keys: Keys, callId: number): Promise<number[]> {
  return (await recordingOf(keys, callId)).cues;
}

/** Passes the sound through from Dograh. Neither it nor its link is kept or shown. */
export async function playRecording(keys: Keys, callId: number, range: string | null): Promise<Response> {
  const { dograh, key } = await recordingOf(keys, callId);
  return streamRecording(dograh, key, range);
}
