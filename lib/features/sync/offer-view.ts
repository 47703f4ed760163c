import pLimit from "p-limit";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { documentsOf, fileNameOf, type ListedWorkflow, listDocuments, listWorkflows } from "@/lib/dograh/library";
import { latestContexts } from "@/lib/dograh/runs/list-runs";
import { canRun, readVersions } from "@/lib/dograh/versions";
import { type OwnModel, ownModelOf } from "@/lib/engine/calls/own-model";
import { knowledgeExtensionOf } from "@/lib/engine/knowledge/formats/extensions";
import type { Keys } from "@/lib/store/database";
import { clientOf } from "@/lib/store/queries/dograh-link";

const AGENTS_AT_ONCE = 8;

export type OfferedAgent = { id: number; name: string; runs: number; archived: boolean; connected: boolean };

export type ChosenAgent = {
  id: number;
  name: string;
  isReadable: boolean;
  documents: { id: string; name: string; isReadable: boolean }[];
  model: OwnModel | null;
};

/** What a connection's Dograh has, and more about the agents that a person has chosen from it. */
export type OfferView = {
  id: string;
  url: string;
  problem: string | null;
  agents: OfferedAgent[];
  chosen: ChosenAgent[];
};

export async function offerView({ db, secret }: Keys, id: string, chosenIds: number[]): Promise<OfferView | null> {
  const connection = await db.connection.findUnique({ where: { id } });
  if (!connection) return null;
  const { url } = connection;
  const linked = await db.dograhLink.findMany({ where: { connectionId: id } });
  const dograh = clientOf(secret, connection);
  try {
    const listed = (await listWorkflows(dograh)).sort(
      (a, b) => a.status.localeCompare(b.status) || a.name.localeCompare(b.name),
    );
    const agents = listed.map(({ id, name, status, total_runs }) => ({
      id,
      name,
      runs: total_runs ?? 0,
      archived: status === "archived",
      connected: linked.some(({ workflowId }) => workflowId === id),
    }));
    const wanted = listed.filter((workflow) => chosenIds.includes(workflow.id));
    return { id, url, problem: null, agents, chosen: wanted.length > 0 ? await describe(dograh, wanted) : [] };
  } catch (error) {
    return { id, url, problem: asDograhError(error).message, agents: [], chosen: [] };
  }
}

async function describe(dograh: Dograh, workflows: ListedWorkflow[]): Promise<ChosenAgent[]> {
  const listed = await listDocuments(dograh);
  return pLimit(AGENTS_AT_ONCE).map(workflows, async ({ id, name }) => {
    const [{ live }, contexts] = await Promise.all([readVersions(dograh, id), latestContexts(dograh, id)]);
    const documents = documentsOf(live.workflow_json)
      .flatMap((document) => listed.get(document) ?? [])
      .map((document) => ({ id: document.document_uuid, name: fileNameOf(document) }))
      .map((document) => ({ ...document, isReadable: Boolean(knowledgeExtensionOf(document.name)) }));
    const model = contexts.map(ownModelOf).find(Boolean) ?? null;
    return { id, name, isReadable: canRun(live.workflow_json), documents, model };
  });
}
