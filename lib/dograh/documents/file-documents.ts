import { basename } from "node:path";
import type { Dograh } from "@/lib/dograh/connect";
import type { ListedDocument } from "@/lib/dograh/library";
import { listDocuments } from "@/lib/dograh/library";
import { awaitedBy, uploadsOf } from "@/lib/dograh/publish/unmet-needs";
import type { CallersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { isCurrent } from "@/lib/engine/knowledge/for-callers/callers-copy";
import { attachedDocuments, nodeOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { planUpload, withReplacedDocument } from "./plan-upload";
import type { Upload } from "./upload";
import { isReady } from "./upload";

/** A document that a file's `nodes` wait for, or that takes the place of `stale` ones. Dograh may hold it already. */
export type DocumentNeed = { upload: CallersCopy & Upload; id?: string; nodes: string[]; stale: ListedDocument[] };

/** What these documents can do for a workflow file: meet its notices, and replace Dograh's stale copies. */
export async function needsOfFile(
  dograh: Dograh,
  workflow: Workflow,
  notices: string[],
  copies: CallersCopy[],
): Promise<DocumentNeed[]> {
  const listed = copies.length > 0 ? [...(await listDocuments(dograh)).values()] : [];
  const carried = attachedDocuments(workflow);
  const attached = listed.filter(({ document_uuid }) => carried.includes(document_uuid));
  const awaited = notices.flatMap((notice) => awaitedBy(notice, workflow) ?? []);
  return copies.flatMap((copy) => {
    const named = uploadsOf(copy.document, attached);
    // Two folders may each have a file of this name.
    const stale = named.filter(({ file_hash }) => !copies.some((each) => isCurrent(file_hash ?? "", each)));
    const lacksIt = (id: string): boolean =>
      !named.some(({ document_uuid }) => nodeOf(workflow, id).data.document_uuids?.includes(document_uuid));
    const nodes = awaited
      .filter(({ files }) => files.some((file) => basename(file) === basename(copy.document)))
      .flatMap((each) => each.nodes.map(({ id }) => id))
      .filter(lacksIt);
    if (nodes.length + stale.length === 0) return [];
    const id = listed.find((each) => isReady(each, copy.hash))?.document_uuid;
    return { upload: planUpload(copy, attached), id, nodes, stale };
  });
}

/** A document that is not in Dograh yet is left for later. */
export function withDocument(workflow: Workflow, { id, nodes: waiting, stale }: DocumentNeed): Workflow {
  if (!id) return workflow;
  const nodes = workflow.nodes.map((node) => {
    const document_uuids = [...new Set([...(node.data.document_uuids ?? []), id])];
    return waiting.includes(node.id) ? { ...node, data: { ...node.data, document_uuids } } : node;
  });
  const staleIds = stale.map(({ document_uuid }) => document_uuid);
  return withReplacedDocument({ ...workflow, nodes }, staleIds, id);
}
