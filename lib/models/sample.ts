import { createHash } from "node:crypto";

/** Whether the model judge sees this call. The choice never changes, and a higher rate only adds calls. */
export function isSampled(callId: string, rate: number): boolean {
  return createHash("sha256").update(callId).digest().readUInt32BE() / 2 ** 32 < rate;
}
