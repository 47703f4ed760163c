import { giveWay } from "@/lib/base/give-way";
import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import { callWithoutCards } from "@/lib/engine/calls/call-without-cards";
import type { Database, Queries } from "@/lib/store/database";
import { dayOf } from "@/lib/store/queries/call-counts";
import { type StoredCall, storedCalls } from "@/lib/store/queries/calls";
import { redescribeFailure } from "@/lib/store/queries/file-failures";
import { withdrawLabels } from "@/lib/store/queries/labels/save-labels";
import { INDEX_VERSION, identityOf, storedFormOf } from "@/lib/store/queries/save-calls";
import { indexOfAnswer } from "@/lib/store/queries/wrong-answers";
import { stored } from "@/lib/store/stored/stored";
import { discardCopies } from "@/lib/store/wipe-traces";
import { eraseDerived } from "./delete-calls";

/** Calls that an earlier release stored. */
export const NOT_READ_AGAIN = { indexed: { lt: INDEX_VERSION } };

/** Each call takes several statements, and on SQLite a page waits for the transaction under way. */
const AT_ONCE = 25;

/** Its verdicts and replays may quote the card, so they go, and it is checked again. */
async function forgetCard(tx: Queries, agentId: string, id: number, masked: Call): Promise<void> {
  await eraseDerived(tx, agentId, [id]);
  await tx.correction.updateMany({ where: { callId: id }, data: { original: null } });
  const hash = identityOf(masked);
  const isTaken = (await tx.call.count({ where: { agentId, hash } })) > 0;
  await tx.call.update({
    where: { id },
    data: { status: "pending", due: { increment: 1 }, ...(!isTaken && { hash }) },
  });
}

async function dateToday(tx: Queries, callId: number): Promise<void> {
  const startedAt = new Date();
  await tx.call.update({ where: { id: callId }, data: { startedAt } });
  await withdrawLabels(tx, [callId]);
  await tx.verdict.updateMany({ where: { callId, trendDay: { not: null } }, data: { trendDay: dayOf(startedAt) } });
  for (const { failureId } of await tx.verdict.groupBy({ by: ["failureId"], where: { callId } }))
    if (failureId) await redescribeFailure(tx, failureId);
}

/** Answers whether it held a card. */
async function readAgain(
  tx: Queries,
  { id, agentId, call, startedAt }: StoredCall & { agentId: string },
): Promise<boolean> {
  const masked = callWithoutCards(call);
  const { row, transcript } = storedFormOf(masked);
  const heldCard = transcript.body !== JSON.stringify(call);
  if (heldCard) await forgetCard(tx, agentId, id, masked);
  await tx.call.updateMany({ where: { id }, data: row });
  await tx.transcript.updateMany({ where: { callId: id }, data: transcript });
  if (startedAt > new Date()) await dateToday(tx, id);
  for (const { turn, finding } of await tx.verdict.findMany({ where: { callId: id, failureId: { not: null } } })) {
    const data = indexOfAnswer(stored("finding", finding).verdict, required(call.turns[turn], "the turn"));
    await tx.verdict.updateMany({ where: { callId: id, turn }, data });
  }
  return heldCard;
}

/** After an update, stores each call as it would be stored today: masked, searchable, and not dated in the future. */
export async function readCallsAgain(db: Database, signal: AbortSignal): Promise<void> {
  for (let count = AT_ONCE; count === AT_ONCE; await giveWay(signal)) {
    const heldCards = await db.$transaction(async (tx) => {
      const held: boolean[] = [];
      for (const call of await storedCalls(tx, NOT_READ_AGAIN, AT_ONCE)) held.push(await readAgain(tx, call));
      return held;
    });
    if (heldCards.includes(true)) await discardCopies(db, "a card number");
    count = heldCards.length;
  }
}
