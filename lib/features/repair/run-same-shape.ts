import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { nodesOfShape } from "@/lib/engine/memory/nodes-of-shape";
import { probeSameShape } from "@/lib/engine/memory/probe-same-shape";
import { familyOf, shapeOf } from "@/lib/engine/memory/shape";
import { needsDownload } from "@/lib/engine/models/built-in/model-file";
import { DOWNLOAD_SIZE } from "@/lib/engine/models/built-in/model-source";
import { usesEndpoint } from "@/lib/engine/models/settings";
import { saveJudged } from "@/lib/features/calls/run-check";
import { saveProbeCalls } from "@/lib/features/calls/run-probe";
import { type JobContext, withModels } from "@/lib/features/shared/job-context";
import { openJudges } from "@/lib/features/shared/open-judges";
import { agentToReplay } from "@/lib/features/shared/stored-knowledge";
import { storedCalls } from "@/lib/store/queries/calls";
import { involvesExample } from "@/lib/store/queries/examples";
import { findFailure } from "@/lib/store/queries/failures";
import { liveVersion } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { failuresShownBy } from "./same-shape-jobs";
import { startRepair } from "./start-repair";

const MOST_REQUESTS = 90;

/** Nobody asked for a large download, minutes of their processor, or a bill for trying the examples. */
async function reasonToAsk({ db, job, settings }: JobContext, fixedAgentId: string): Promise<string | null> {
  if (job.confirmed) return null;
  if (needsDownload(settings.models))
    return `A probe runs on the built-in model, which is a ${DOWNLOAD_SIZE} download the first time.`;
  if (!usesEndpoint(settings.models))
    return "A probe runs on the built-in model, which keeps this machine busy for a while.";
  return (await involvesExample(db, [job.agentId, fixedAgentId]))
    ? "A sample agent is involved, so Regraft asks before it spends on your model."
    : null;
}

/** Probes the nodes that could fail as another agent's did, and opens a repair where one does. */
export async function runSameShape(context: JobContext): Promise<string | null> {
  const { db, job, signal } = context;
  const fixed = await findFailure(db, { id: required(job.fixedFailureId, "the fixed failure") });
  if (!fixed) return null;
  const shape = shapeOf(fixed);
  const live = await liveVersion(db, job.agentId);
  const agent = await agentToReplay(context, live);
  const suspects = nodesOfShape(agent, shape).length;
  if (suspects === 0) return null;
  const nodes = counted(suspects, "node");
  const reason = await reasonToAsk(context, fixed.agentId);
  if (reason) throw new Refusal(`${nodes} could fail in the same way. ${reason}`);

  return withModels(context, async (models) => {
    const { calls, problems } = await probeSameShape(agent, shape, models.agent, {
      maxRequests: MOST_REQUESTS,
      signal,
    });
    if (calls.length === 0) throw new Refusal(`${nodes} could not be probed. ${problems[0] ?? ""}`);
    const named = calls.map((call) => ({ ...call, id: `${call.id}-${job.id.slice(0, 6)}` }));
    const ids = await saveProbeCalls(context, named, live.id);

    const { judge } = await (await openJudges(context, models.judge)).on(live);
    const judged = (await storedCalls(db, { id: { in: ids } })).map(async (stored) => ({
      ...stored,
      agent,
      judged: await judge.judgeCall(stored.call, signal),
    }));
    const checked = await Promise.all(judged);
    await saveJudged(db, job.agentId, checked);

    const alike = (await failuresShownBy(db, ids, live.id)).filter(
      ({ blame }) => familyOf(shapeOf(stored("blame", blame))) === familyOf(shape),
    );
    const unrepaired = alike.filter(({ hasRepair }) => !hasRepair);
    for (const { id } of unrepaired) await startRepair(db, id);
    const asked = `Put ${counted(calls.length, "question")} to ${nodes} that could fail in the same way.`;
    if (alike.length > 0)
      return `${asked} The same failure showed, and ${unrepaired.length > 0 ? "a repair was opened" : "it already has a repair"}.`;
    const unsure = checked.filter((each) => each.judged.some(({ outcome }) => outcome === "inconclusive")).length;
    const gaps = [unsure > 0 && `${counted(unsure, "answer")} could not be checked.`, problems[0]];
    return [asked, "The same failure did not show.", ...gaps].filter(Boolean).join(" ");
  });
}
