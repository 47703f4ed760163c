import { withoutCards } from "@/lib/base/privacy/cards";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import type { Fix, Version } from "@/lib/store/queries/versions";
import type { ReleaseRecord } from "./record-release";
import type { Actor } from "./release-schemas";

/** Where a release takes its content from: Dograh for a connected agent, since Regraft's copies are redacted. */
export type Source = {
  workflowOf(version: Version): Workflow;
  /** Dograh's id for each of these knowledge files. */
  documentIds(files: string[]): Promise<string[]>;
};

export type Plan = {
  workflow: Workflow;
  fixes: Fix[];
  record: Omit<ReleaseRecord, "by" | "automatic" | "why">;
};

/** What someone asked for. */
export type Order = {
  agentId: string;
  actor: Actor;
  seenLive: number;
  /** The version that a rollback restores. */
  to?: number;
  accepted?: string[];
  why?: string;
  keepDraft?: boolean;
  carryIntoDraft?: boolean;
  /** The hashes of the texts that a person has seen, and agreed to upload. */
  upload?: string[];
  dropKeys?: boolean;
  documentIds?: string[];
  /** Whether this very order made the live version, as after a double click. */
  made(release: Partial<NonNullable<Version["release"]>>): boolean;
  /** Throws a `Refusal` when the order cannot be carried out on this live version. */
  plan(db: Queries, live: Version, source: Source): Promise<Plan>;
};

export function recordOf({ actor, upload, why = "" }: Order, { record }: Plan): ReleaseRecord {
  const evidence = { ...record.evidence, ...actor.evidence, ...(upload?.length && { uploaded: upload.join(" ") }) };
  return { ...record, evidence, by: actor.name, automatic: actor.automatic ?? false, why: withoutCards(why) };
}

export function isCarriedOut(order: Order, live: Version): boolean {
  return live.number > order.seenLive && live.release !== null && order.made(live.release);
}
