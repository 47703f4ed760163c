import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import type { Database } from "@/lib/store/database";
import { DismissReason } from "@/lib/store/generated/enums";
import { audit } from "@/lib/store/queries/audit";
import { NOT_DISMISSED } from "@/lib/store/queries/failures";
import { DISMISS_REASONS } from "./wording";

/** A null reason takes a dismissal back. */
export const dismissalSchema = z.object({ failureId: z.string(), why: z.enum(DismissReason).nullable() });

export type Dismissal = z.infer<typeof dismissalSchema>;

/** Puts a failure aside, or brings it back. Its calls keep their verdicts, and so count in the rates as before. */
export async function setDismissed(db: Database, { failureId: id, why }: Dismissal, by: string): Promise<void> {
  await db.$transaction(async (tx) => {
    const failure = await tx.failure.findUnique({ where: { id } });
    if (!failure) throw new Refusal("This failure no longer exists.");
    if (why && failure.dismissedAt) throw new Refusal(`${failure.dismissedBy} has already dismissed this failure.`);
    if (!why && !failure.dismissedAt) return;
    const data = why ? { dismissedAt: new Date(), dismissedBy: by, dismissedWhy: why } : NOT_DISMISSED;
    await tx.failure.update({ where: { id }, data });
    await audit(tx, {
      kind: "dismissal",
      agentId: failure.agentId,
      by,
      summary: `${why ? "Dismissed" : "Reopened"} “${failure.title}”.`,
      why: why ? DISMISS_REASONS[why] : undefined,
      path: `/failures/${id}`,
    });
  });
}
