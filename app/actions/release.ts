"use server";

import { z } from "zod";
import { promotionSchema, removalSchema, rollbackSchema } from "@/lib/features/release/release-schemas";
import { numberOrStop, type Stop } from "@/lib/features/release/stop";
import { type ActionResult, action } from "@/lib/server/request";

type Released = Promise<ActionResult<number | Stop>>;

const agent = z.object({ agentId: z.string() });
const fix = agent.extend({ candidateId: z.string() });
const leftOver = agent.extend({ intentId: z.string() });

export async function promoteAction(input: z.input<typeof promotionSchema>): Released {
  return action("release", promotionSchema, input, (context, promotion) =>
    numberOrStop(context.promote(context, promotion, { name: context.person.name })),
  );
}

export async function rollBackAction(input: z.input<typeof rollbackSchema>): Released {
  return action("release", rollbackSchema, input, (context, rollback) =>
    numberOrStop(context.rollBack(context, rollback, { name: context.person.name })),
  );
}

/** A rollback for a toast, which has no room for a question. */
export async function undoReleaseAction(input: z.input<typeof rollbackSchema>): Promise<ActionResult<number>> {
  return action("release", rollbackSchema, input, (context, rollback) =>
    context.rollBack(context, rollback, { name: context.person.name }),
  );
}

export async function takeFixOutAction(input: z.input<typeof removalSchema>): Released {
  return action("release", removalSchema, input, (context, removal) =>
    numberOrStop(context.takeFixOut(context, removal, { name: context.person.name })),
  );
}

export async function replayWithoutFixAction(input: z.input<typeof fix>): Promise<ActionResult<string>> {
  return action("design", fix, input, ({ db, replayWithoutFix }, { agentId, candidateId }) =>
    replayWithoutFix(db, agentId, candidateId),
  );
}

export async function testDraftAction(input: z.input<typeof agent>): Promise<ActionResult<string>> {
  return action("design", agent, input, (context, { agentId }) => context.testDraft(context, agentId));
}

export async function putBackDraftAction(input: z.input<typeof leftOver>): Promise<ActionResult<void>> {
  return action("release", leftOver, input, (context, which) => context.putBackLeftOver(context, which));
}

export async function dismissReleaseAction(input: z.input<typeof leftOver>): Promise<ActionResult<void>> {
  return action("release", leftOver, input, (context, which) =>
    context.dismissLeftOver(context, which, context.person),
  );
}
