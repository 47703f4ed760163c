import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/wording";
import { costOfEstimate } from "@/lib/engine/models/cost";
import { estimateRequests } from "@/lib/engine/models/estimate-requests";
import { priceOf } from "@/lib/engine/models/price-of";
import { usesEndpoint } from "@/lib/engine/models/settings";
import type { Spend } from "@/lib/engine/models/spend";
import { askForRules, rulesByModel } from "@/lib/engine/probe/prompt-rules";
import type { NodeRule } from "@/lib/engine/workflow/node-rules";
import type { WorkflowNode } from "@/lib/engine/workflow/schema";
import { canBeBlamed } from "@/lib/features/calls/with-corrections";
import type { JobContext } from "@/lib/features/shared/job-context";
import { withModels } from "@/lib/features/shared/job-context";
import type { JobView } from "@/lib/features/shared/job-view";
import { jobView } from "@/lib/features/shared/job-view";
import { openBudget } from "@/lib/features/shared/open-budget";
import type { Database, Keys, Queries } from "@/lib/store/database";
import { hashOf } from "@/lib/store/hash";
import type { Version } from "@/lib/store/queries/versions";
import { findVersion, liveVersion } from "@/lib/store/queries/versions";
import { startJob } from "@/lib/store/queue/jobs";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { stored } from "@/lib/store/stored/stored";
import { promptRulesOf, withModelRules } from "./prompt-rules";

const hashOfPrompt = ({ id, data }: WorkflowNode): string => hashOf([id, data.prompt]);

async function promptsRead(db: Queries, agentId: string): Promise<string[]> {
  const row = await db.agent.findUniqueOrThrow({ where: { id: agentId }, select: { promptsRead: true } });
  return stored("texts", row.promptsRead);
}

async function unreadIn(db: Queries, { agentId, workflow }: Version): Promise<WorkflowNode[]> {
  const read = new Set(await promptsRead(db, agentId));
  return workflow.nodes.filter((node) => node.data.prompt && canBeBlamed(node) && !read.has(hashOfPrompt(node)));
}

/** `spend` is null when there is no model to ask, or no prompt that it has not read. */
export type PromptReadingView = { prompts: number; spend: Spend | null; fits: boolean; job: JobView | null };

/** What it would take for a model to read the new and changed prompts for rules. Nothing is sent. */
export async function promptReadingView(
  db: Queries,
  { agentId }: { agentId: string },
  keys: Keys,
): Promise<PromptReadingView | null> {
  const last = await db.job.findFirst({ where: { agentId, kind: "suggest" }, orderBy: { createdAt: "desc" } });
  const live = await findVersion(db, { agentId });
  if (!live) return null;
  const job = last && (await jobView(db, last));
  const unread = await unreadIn(db, live);
  const { models, limits } = await modelSettings(keys);
  if (unread.length === 0 || !usesEndpoint(models)) return { prompts: unread.length, spend: null, fits: true, job };
  const usage = await estimateRequests((model) => rulesByModel(model, { ...live.workflow, nodes: unread }));
  const spend = costOfEstimate(usage, priceOf(models, "proposer"));
  const { budget } = await openBudget(db, limits, { kind: "suggest" });
  return { prompts: unread.length, spend, fits: !budget.refusalOf(spend), job };
}

export function startReadingPrompts(db: Database, agentId: string): Promise<void> {
  return startJob(db, { kind: "suggest", activeKey: `suggest:${agentId}`, agent: { connect: { id: agentId } } });
}

function saveOffers(db: Database, agentId: string, node: WorkflowNode, found: NodeRule[]): Promise<void> {
  return db.$transaction(async (tx) => {
    const live = await liveVersion(tx, agentId);
    const rules = withModelRules(await promptRulesOf(tx, live), found, live.workflow);
    const read = [...(await promptsRead(tx, agentId)), hashOfPrompt(node)];
    const data = { promptRules: JSON.stringify(rules), promptsRead: JSON.stringify(read) };
    await tx.agent.update({ where: { id: agentId }, data });
  });
}

/** Saves each prompt's rules as they come, so that a restart or a spent budget loses none that was paid for. */
export function runSuggest(context: JobContext): Promise<string | null> {
  const { db, job, signal, report } = context;
  return withModels(context, async ({ proposer }) => {
    if (!proposer) throw new Refusal("No model is connected that can read prompts. Connect one in Settings.");
    const live = await liveVersion(db, job.agentId);
    const unread = await unreadIn(db, live);
    let unanswered = 0;
    for (const [done, node] of unread.entries()) {
      report({ work: { done, total: unread.length } });
      const found = await askForRules(proposer, node, signal);
      if (found) await saveOffers(db, job.agentId, node, found);
      else unanswered += 1;
    }
    return unanswered > 0 ? `The model gave no usable answer for ${counted(unanswered, "prompt")}.` : null;
  });
}
