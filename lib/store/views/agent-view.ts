import type { ToolSample } from "@/lib/replay/agent";
import { exportWorkflow } from "@/lib/workflow/export-workflow";
import type { Workflow } from "@/lib/workflow/schema";
import { setupOf } from "../agents";
import { countStaleCalls } from "../calls";
import type { Queries } from "../database";
import { documentHistory, inForce } from "../documents";
import { ACTIVE } from "../jobs";
import { findVersion, type Version } from "../versions";
import { type CallCounts, countCalls } from "./agents-view";
import { type Agreement, agreementOf } from "./agreement-view";
import { type EditRow, editRows } from "./edit-view";
import { type JobView, jobView } from "./job-view";
import { type SameShapeRow, sameShapeRows } from "./same-shape-view";
import { type VersionRow, versionRows } from "./versions-view";

/** What every page inside an agent shows of it. */
export type AgentHead = {
  id: string;
  name: string;
  recordedWith: string | null;
  live: number;
  versions: VersionRow[];
  /** What the live version's file leaves out. */
  reenter: string[];
};

export type AgentView = {
  agent: AgentHead;
  workflow: Workflow;
  documents: string[];
  rules: number;
  calls: CallCounts;
  /** Calls whose verdicts wait for a new check. */
  staleCalls: number;
  agreement: Agreement;
  jobs: JobView[];
  edits: EditRow[];
  sameShape: SameShapeRow[];
  sampleRate: number;
  toolSamples: ToolSample[];
  /** The names that the model calls its tools by. */
  toolNames: string[];
};

export async function agentHead(db: Queries, live: Version): Promise<AgentHead> {
  const select = { id: true, name: true, recordedWith: true };
  const agent = await db.agent.findUniqueOrThrow({ where: { id: live.agentId }, select });
  const { reenter } = exportWorkflow(agent.name, live.workflow);
  return { ...agent, live: live.number, versions: await versionRows(db, agent.id), reenter };
}

/** A node's other fields can hold keys, which no page needs. */
export function drawable({ nodes, edges }: Workflow): Workflow {
  return {
    nodes: nodes.map(
      ({ id, type, position, data: { name, prompt, tool_uuids, document_uuids, add_global_prompt } }) => ({
        id,
        type,
        position,
        data: { name, prompt, tool_uuids, document_uuids, add_global_prompt },
      }),
    ),
    edges: edges.map(({ id, source, target, data: { label, condition } }) => ({
      id,
      source,
      target,
      data: { label, condition },
    })),
  };
}

/** For each kind but repairs: the job under way, or else the last one. */
async function currentJobs(db: Queries, agentId: string): Promise<JobView[]> {
  const jobs = (["probe", "check", "senso"] as const).map(
    async (kind) =>
      (await db.job.findFirst({ where: { agentId, kind, ...ACTIVE }, orderBy: { createdAt: "asc" } })) ??
      (await db.job.findFirst({ where: { agentId, kind }, orderBy: { createdAt: "desc" } })),
  );
  return Promise.all((await Promise.all(jobs)).flatMap((job) => (job ? jobView(db, job) : [])));
}

export async function agentView(db: Queries, { id }: { id: string }): Promise<AgentView | null> {
  const live = await findVersion(db, { agentId: id });
  if (!live) return null;
  const documents = inForce(await documentHistory(db, id));
  const { rules, sampleRate, toolSamples, tools } = await setupOf(db, id);
  return {
    agent: await agentHead(db, live),
    workflow: drawable(live.workflow),
    documents: documents.map(({ name }) => name),
    rules: rules.length,
    sampleRate,
    toolSamples,
    toolNames: tools.map(({ name }) => name),
    edits: await editRows(db, id),
    sameShape: await sameShapeRows(db, { agentId: id }),
    staleCalls: await countStaleCalls(db, id),
    agreement: await agreementOf(db, id),
    jobs: await currentJobs(db, id),
    calls: await countCalls(db, id),
  };
}
