import pLimit from "p-limit";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { asReplayed } from "@/lib/engine/evolve/repair-failure";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import { callsOnRecord } from "@/lib/features/shared/calls-on-record";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { openJudges } from "@/lib/features/shared/open-judges";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import { findStanding } from "@/lib/store/queries/candidates";
import { versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { requireAsk, saveAnswers } from "./asks";
import { converse, type SideName } from "./converse";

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
    const live = withInferredTools(await agentToReplay(context, asked), await callsOnRecord(db, job.agentId));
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
