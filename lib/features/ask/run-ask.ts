import pLimit from "p-limit";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { openJudges } from "@/lib/features/shared/open-judges";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import { BATCH_SIZE } from "@/lib/store/batches";
import type { Queries } from "@/lib/store/database";
import { storedCalls } from "@/lib/store/queries/calls";
import { findStanding } from "@/lib/store/queries/candidates";
import { versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { requireAsk, saveAnswers } from "./asks";
import { converse, type SideName } from "./converse";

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
    const { askId } = stored("askJob", required(job.input, "the job's input"));
    const { versionId, candidateId, lines, answers } = await requireAsk(db, job.agentId, askId);
    const candidate = candidateId && (await findStanding(db, candidateId));
    if (candidateId && !candidate) throw new Refusal("The patch no longer exists.");
    const asked = await versionById(db, versionId);
    const { judge } = await (await openJudges(context, models.judge)).on(asked);
    const live = await withItsTools(db, job.agentId, await agentToReplay(context, asked));
    const inTurn = pLimit(1);

    async function answer(name: SideName, version: Agent): Promise<void> {
      // With no recordings to answer from, no real caller's data can reach the conversation.
      const player = {
        model: models.agent,
        answerTool: toolAnswers(version, [])(),
        now: new Date(),
        signal,
        judge,
        live,
      };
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
