import { required } from "@/lib/base/invariant";
import { type SourceFile, textOf } from "@/lib/base/source-file";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import type { RepairInput } from "@/lib/engine/evolve/repair-failure";
import type { ClaimModel } from "@/lib/engine/models/claim-model";
import { recordedClaims, type Weighed } from "@/lib/engine/models/recorded-claims";
import type { Version } from "@/lib/store/queries/versions";
import { fileIn } from "./story";

/** All that the model did in one story. `repairs` holds each one's events, by its root cause. */
export type Recording = { model: string; claims: Weighed[]; repairs: Record<string, RepairEvent[]> };

/** The model's part in a story: live while it is recorded, and from the recording when it is loaded. */
export type Performer = {
  judge: ClaimModel;
  /** These callers' calls to the live version, as a calls file. */
  answer(live: Version, callers: string[][]): Promise<SourceFile>;
  repair(input: RepairInput, rootCause: string): Promise<RepairEvent[]>;
};

export const callsFileOf = (version: number): string => (version === 1 ? "calls.jsonl" : `calls-v${version}.jsonl`);

export const readRecording = (folder: string): Recording => JSON.parse(textOf(fileIn(folder, "recording.json")));

export function recordedPerformer(folder: string): Performer {
  const { model, claims, repairs } = readRecording(folder);
  return {
    judge: recordedClaims(model, claims),
    answer: async ({ number }) => fileIn(folder, callsFileOf(number)),
    repair: async (_input, rootCause) => required(repairs[rootCause], "the recorded repair"),
  };
}
