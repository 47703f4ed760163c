"use server";

import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { checkAgain } from "@/lib/features/calls/start-check";
import { countOlderThan, setRetention } from "@/lib/features/privacy/retention";
import { type ActionResult, action } from "@/lib/server/request";
import { setRecipient } from "@/lib/store/queries/recipients";

const recipientSchema = z.object({
  agentId: z.string(),
  host: z.string().min(1).max(300),
  allowed: z.boolean(),
  checkAgain: z.boolean().default(false),
});
const error = "Give a whole number of days from 1 to 3,650.";
const retentionSchema = z.object({
  days: z.int({ error }).min(1, { error }).max(3_650, { error }).nullable(),
  confirmed: z.boolean(),
});

const chosenSchema = z
  .array(z.int32())
  .max(LIMITS.callsChosen, `Choose at most ${LIMITS.callsChosen} calls at a time.`);
const OWN_AGENTS = { need: "administer", lists: true } as const;

export async function setRecipientAction(input: z.input<typeof recipientSchema>): Promise<ActionResult<void>> {
  return action("administer", recipientSchema, input, async ({ db, person }, recipient) => {
    await setRecipient(db, recipient, person.name);
    if (recipient.checkAgain) await checkAgain(db, recipient.agentId);
  });
}

/** Answers 0 once it is saved, or else the number of calls that it would delete, for the person to confirm. */
export async function setRetentionAction(input: z.input<typeof retentionSchema>): Promise<ActionResult<number>> {
  return action("administer", retentionSchema, input, async ({ db, person }, { days, confirmed }) => {
    const atStake = days === null || confirmed ? 0 : await countOlderThan(db, days);
    if (atStake === 0) await setRetention(db, days, person.name);
    return atStake;
  });
}

export async function deleteCallAction(callId: number): Promise<ActionResult<boolean>> {
  return action("administer", z.object({ callId: z.int32() }), { callId }, ({ db, person, deleteChosenCalls }) =>
    deleteChosenCalls(db, [callId], person),
  );
}

export async function deleteCallsAction(callIds: number[]): Promise<ActionResult<boolean>> {
  return action(OWN_AGENTS, chosenSchema, callIds, ({ db, person, deleteChosenCalls }, ids) =>
    deleteChosenCalls(db, ids, person),
  );
}

export async function exportCallsAction(callIds: number[]): Promise<ActionResult<string>> {
  return action(OWN_AGENTS, chosenSchema, callIds, ({ db, person, exportChosenCalls }, ids) =>
    exportChosenCalls(db, ids, person),
  );
}
