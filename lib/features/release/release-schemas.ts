import { z } from "zod";
import type { AuditEntry } from "@/lib/store/queries/audit";

const decision = {
  /** The number of the version that the person saw live. */
  seenLive: z.int32(),
  /** Goes into the audit record. */
  why: z.string().trim().max(500, "Give the reason in at most 500 characters.").optional(),
  /** Leave empty the nodes' keys that Dograh cannot carry over. Without it, such a key stops the release. */
  dropKeys: z.boolean().optional(),
  carryIntoDraft: z
    .boolean()
    .optional()
    .describe("Keep a person's draft in Dograh, and make the same change in it where that applies cleanly."),
};

/** Have a person's draft in Dograh saved, and put back afterwards. Without it, such a draft stops the release. */
const keepDraft = z.boolean().optional();

const upload = z
  .array(z.string().max(64))
  .max(1_000)
  .optional()
  .describe("The hash of each text that a person has read, and agrees to have uploaded to Dograh.");

export const promotionSchema = z.object({
  candidateId: z.string(),
  ...decision,
  keepDraft,
  upload,
  /** For an agent from files: Dograh's id for each file that the patch waits for, in the same order. */
  documentIds: z.array(z.string().trim().toLowerCase()).optional(),
});

export const rollbackSchema = z.object({
  agentId: z.string(),
  to: z.int32(),
  /** The costs that a stop named, once the person has agreed to them. */
  accepted: z.array(z.string().max(10_000)).max(200).optional(),
  ...decision,
});

export const removalSchema = z.object({ repairId: z.string(), ...decision, keepDraft });

export const replacementSchema = z.object({ failureId: z.string(), ...decision, keepDraft, upload });

export type Actor = {
  name: string;
  /** Regraft acts by itself. */
  automatic?: boolean;
  /** Joins the release's own in the audit record. */
  evidence?: AuditEntry["evidence"];
  /** Asked at the last moment before publishing. It stops the release by throwing a `Refusal`. */
  confirm?(): Promise<void>;
};
