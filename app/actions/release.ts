"use server";

import { z } from "zod";
import {
  promotionSchema,
  removalSchema,
  replacementSchema,
  rollbackSchema,
} from "@/lib/features/release/release-schemas";
import { numberOrStop, type Stop } from "@/lib/features/release/stop";
import { type ActionResult, action } from "@/lib/server/request";

type Released = Promise<ActionResult<number | Stop>>;

const agent = z.object({ agentId: z.string() });
const fix = agent.extend({ candidateId: z.string() });
const seen = agent.extend({ seenLive: z.int32() });
const leftOver = agent.extend({ intentId: z.string() });

/** A rollback asks no question about a draft. The page has said that the draft is rolled back too. */
const withDraft = (rollback: z.infer<typeof rollbackSchema>): typeof rollback => ({
  carryIntoDraft: true,
  ...rollback,
});

export async function promoteAction(input: z.input<typeof promotionSchema>): Released {
  return action("release", promotionSchema, input, (context, promotion) =>
    numberOrStop(context.promote(context, promotion, { name: context.person.name })),
  );
}

export async function rollBackAction(input: z.input<typeof rollbackSchema>): Released {
  return action("release", rollbackSchema, input, (context, rollback) =>
    numberOrStop(context.rollBack(context, withDraft(rollback), { name: context.person.name })),
  );
}

/** A rollback for a toast, which has no room for a question. */
export async function undoReleaseAction(input: z.input<typeof rollbackSchema>): Promise<ActionResult<number>> {
  return action("release", rollbackSchema, input, (context, rollback) =>
    context.rollBack(context, withDraft(rollback), { name: context.person.name }),
  );
}

export async function takeFixOutAction(input: z.input<typeof removalSchema>): Released {
  return action("release", removalSchema, input, (context, removal) =>
    numberOrStop(context.takeFixOut(context, removal, { name: context.person.name })),
  );
}

export async function replaceStaleCopyAction(input: z.input<typeof replacementSchema>): Released {
  return action("release", replacementSchema, input, (context, replacement) =>
    numberOrStop(
      context.replaceStaleCopy(context, replacement, { name: context.person.name, client: context.person.client }),
    ),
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

export async function dismissDraftGapAction(input: z.input<typeof seen>): Promise<ActionResult<void>> {
  return action("release", seen, input, ({ db, person, dismissDraftGap }, which) =>
    dismissDraftGap(db, which, person.name),
  );
}
