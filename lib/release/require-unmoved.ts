import { Refusal } from "@/lib/server/refusal";
import type { Version } from "@/lib/store/versions";

/** A release is decided on what the page showed, so it stops when another one came first. */
export function requireUnmoved(live: Version, seenLive: number): void {
  if (live.number !== seenLive) {
    throw new Refusal(`v${live.number} went live after this page was loaded. Nothing was changed; look again first.`);
  }
}
