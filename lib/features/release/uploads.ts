import { Refusal } from "@/lib/base/refusal";
import type { Upload } from "@/lib/dograh/documents/upload";
import { uploadDocument } from "@/lib/dograh/documents/upload";
import type { CallersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { shownCopy } from "@/lib/engine/knowledge/for-callers/shown-copy";
import type { Keys } from "@/lib/store/database";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { failToBegin } from "./fail-to-begin";
import type { Order } from "./order";
import type { Replaced } from "./stop";
import { Stopped } from "./stop";

/** Less than the minute after which proxies give a request up. */
const PATIENCE_MS = 45_000;

export type PlannedUpload = CallersCopy & Upload;

/** Nothing is uploaded until a person has been shown that very text. */
export function requireSeen(
  copies: CallersCopy[],
  live: number,
  { upload = [], actor }: Pick<Order, "upload" | "actor">,
  replaces?: Replaced,
): void {
  const unseen = copies.filter(({ hash }) => actor.automatic || !upload.includes(hash));
  if (unseen.length === 0) return;
  const names = unseen.map(({ document }) => document).join(", ");
  const message = replaces
    ? `Read what callers could be told of ${names}, and give its hash in "upload".${replaces.otherAgents.length > 0 ? ` The old copy stays in use by ${replaces.otherAgents.join(", ")}.` : ""}`
    : `Upload ${names} to Dograh's Knowledge Base first. Or read what callers could be told of it, and give its hash in "upload".`;
  throw new Stopped(`${message} Nothing was changed.`, {
    kind: "upload",
    live,
    copies: copies.map(shownCopy),
    replaces,
  });
}

/** Call it outside the agent's turn, so that a rollback never waits for a document. */
export async function uploadAll(keys: Keys, order: Order, uploads: PlannedUpload[]): Promise<void> {
  const connected = await openDograh(keys, order.agentId);
  if (!connected) throw new Refusal("The agent is no longer connected.");
  const deadline = Date.now() + PATIENCE_MS;
  try {
    for (const upload of uploads) await uploadDocument(connected.dograh, upload, deadline - Date.now());
  } catch (error) {
    await failToBegin(keys, order, error);
  }
}
