import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { MOST_LINES } from "@/lib/base/limits";
import { withoutCards } from "@/lib/base/privacy/cards";
import { Refusal } from "@/lib/base/refusal";
import { lintOnWorkflow } from "@/lib/engine/propose/lint-workflow";
import type { Database, Transaction } from "@/lib/store/database";
import { findStanding } from "@/lib/store/queries/candidates";
import { liveVersion } from "@/lib/store/queries/versions";
import { enqueue, isActive } from "@/lib/store/queue/jobs";
import type { askSchema, followUpSchema } from "./ask-schemas";
import { requireAsk } from "./asks";

async function queueAnswer(db: Transaction, agentId: string, askId: string): Promise<string> {
  const id = randomUUID();
  await enqueue(db, { id, kind: "ask", input: JSON.stringify({ askId }), agent: { connect: { id: agentId } } });
  return id;
}

/** Begins a conversation with the live version and, given a candidate, with that patch on it. Answers with its id. */
export function askAgent(db: Database, input: z.infer<typeof askSchema>, by: string): Promise<string> {
  const { agentId, candidateId, callId, line } = input;
  return db.$transaction(async (tx) => {
    if (!(await tx.agent.count({ where: { id: agentId } }))) throw new Refusal("This agent no longer exists.");
    const live = await liveVersion(tx, agentId);
    if (candidateId) {
      const candidate = await findStanding(tx, candidateId);
      if (candidate?.agentId !== agentId) throw new Refusal("This patch no longer exists.");
      const refusal = lintOnWorkflow(live.workflow, candidate.patch);
      if (typeof refusal === "string") throw new Refusal(`This patch cannot be tried on v${live.number}. ${refusal}`);
    }
    const call = callId === undefined ? null : await tx.call.findFirst({ where: { id: callId, agentId } });
    const id = randomUUID();
    const lines = JSON.stringify([withoutCards(line)]);
    const jobId = await queueAnswer(tx, agentId, id);
    await tx.ask.create({
      data: { id, agentId, versionId: live.id, candidateId, callName: call?.name, lines, jobId, by },
    });
    return id;
  });
}

export function followUp(db: Database, { agentId, askId, line }: z.infer<typeof followUpSchema>): Promise<void> {
  return db.$transaction(async (tx) => {
    const ask = await requireAsk(tx, agentId, askId);
    if (isActive(ask.job)) throw new Refusal("The last question has not been answered yet.");
    const lines = line ? [...ask.lines, withoutCards(line)] : ask.lines;
    if (lines.length > MOST_LINES)
      throw new Refusal(`A conversation has at most ${MOST_LINES} questions. Start a new one.`);
    const jobId = await queueAnswer(tx, agentId, askId);
    await tx.ask.update({ where: { id: askId }, data: { lines: JSON.stringify(lines), jobId } });
  });
}
