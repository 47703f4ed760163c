import pLimit from "p-limit";
import { converse, type SideName } from "@/lib/ask/converse";
import { asReplayed } from "@/lib/evolve/repair-failure";
import { required } from "@/lib/input/invariant";
import type { Agent } from "@/lib/replay/agent";
import { withInferredTools } from "@/lib/replay/infer-tools";
import { toolAnswers } from "@/lib/replay/tool-answers";
import { Refusal } from "@/lib/server/refusal";
import { requireAsk, saveAnswers } from "@/lib/store/asks";
import { BATCH_SIZE } from "@/lib/store/batches";
import { storedCalls } from "@/lib/store/calls";
import { findStanding } from "@/lib/store/candidates";
import type { Queries } from "@/lib/store/database";
import { fromJson } from "@/lib/store/json";
import { versionById } from "@/lib/store/versions";
import { type JobContext, withModels } from "./job-context";
import { openJudges } from "./open-judges";
import { agentToReplay } from "./stored-knowledge";

/** An export names no tools, so recent calls show which ones the agent has. */
async function withItsTools(db: Queries, agentId: string, agent: Agent): Promise<Agent> {
  const newest = { where: { agentId }, orderBy: { startedAt: "desc" }, take: BATCH_SIZE } as const;
  const ids = (await db.call.findMany({ ...newest, select: { id: true } })).map(({ id }) => id);
  const calls = (await storedCalls(db, { id: { in: ids } })).map(({ call }) => call);
  return withInferredTools(agent, calls);
}

/** Each answer is saved as it comes, so running it again asks only what is left. */
export function runAsk(context: JobContext): Promise<null> {
  const { db, job, signal } = context;
  return withModels(context, async (models) => {
    const { askId } = fromJson<{ askId: string }>(required(job.input, "the job's input"));
    const { versionId, candidateId, lines, answers } = await requireAsk(db, job.agentId, askId);
    const candidate = candidateId && (await findStanding(db, candidateId));
    if (candidateId && !candidate) throw new Refusal("The patch no longer exists.");
    const asked = await versionById(db, versionId);
    const { judge } = await (await openJudges(context, models.judge)).on(asked);
    const live = await withItsTools(db, job.agentId, await agentToReplay(context, asked));
    const inTurn = pLimit(1);

    async function answer(name: SideName, version: Agent): Promise<void> {
      // With no recordings to answer from, no real caller's data can reach the conversation.
      const player = { model: models.agent, answerTool: toolAnswers(version, [])(), now: new Date(), signal, judge };
      for await (const side of converse(version, lines, player, answers[name])) {
        answers[name] = side;
        await inTurn(() => saveAnswers(db, askId, job.id, answers));
      }
    }
    const results = await Promise.allSettled([
      answer("live", live),
      candidate && answer("patched", { ...live, workflow: asReplayed(live.workflow, candidate.patch) }),
    ]);
    const failed = results.find((result) => result.status === "rejected");
    if (failed) throw failed.reason;
    return null;
  });
}
