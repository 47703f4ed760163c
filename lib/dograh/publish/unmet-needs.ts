import { basename } from "node:path/win32";
import { capitalized, nodeCalled } from "@/lib/base/wording";
import type { Dograh } from "@/lib/dograh/connect";
import { fileNameOf, idsOn, type ListedDocument, listDocuments, listTools } from "@/lib/dograh/library";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
import { nodeName, theNode } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";

// Files that were written earlier name the node in the second way.
const UPLOAD_NOTICE = /^Upload (.+) to Dograh and attach it to the (?:“(.+)” node|node (.+)) before publishing\./s;

export type Lack = { id: string; problem: string };

/** The tools and documents that the workflow names and Dograh lacks. Dograh would run the agent without them. */
export async function lacksOf(dograh: Dograh, workflow: Workflow): Promise<Lack[]> {
  const names = (field: "tool_uuids" | "document_uuids"): boolean =>
    workflow.nodes.some((node) => idsOn(node, field).length > 0);
  const [tools, documents] = await Promise.all([
    names("tool_uuids") ? listTools(dograh) : [],
    names("document_uuids") ? listDocuments(dograh) : new Map<string, ListedDocument>(),
  ]);
  const active = new Set(tools.filter(({ status }) => status === "active").map(({ tool_uuid }) => tool_uuid));
  return workflow.nodes.flatMap((node) => {
    const lack = (kind: string, id: string, state: string): Lack => ({
      id,
      problem: `${capitalized(theNode(workflow, node.id))} names the ${kind} ${id}, which Dograh ${state}.`,
    });
    return [
      ...idsOn(node, "tool_uuids")
        .filter((id) => !active.has(id))
        .map((id) => lack("tool", id, "does not have or has archived")),
      ...idsOn(node, "document_uuids")
        .filter((id) => documents.get(id)?.processing_status !== "completed")
        .map((id) => lack("document", id, documents.has(id) ? "has not processed" : "does not have")),
    ];
  });
}

/** What a file relies on and Dograh lacks, with the uploads that its notices wait for, but for those `coming`. */
export async function unmetNeeds(
  dograh: Dograh,
  workflow: Workflow,
  notices: string[] = [],
  coming: string[] = [],
): Promise<string[]> {
  const missing = (await lacksOf(dograh, workflow)).map(({ problem }) => problem);
  const documents = notices.length > 0 ? [...(await listDocuments(dograh)).values()] : [];
  return [...missing, ...notices.flatMap((notice) => unmetNotice(notice, workflow, documents, coming))];
}

/** The documents in Dograh that bear a knowledge file's name. */
export function uploadsOf(path: string, documents: ListedDocument[]): ListedDocument[] {
  return documents.filter((document) =>
    [document.filename, fileNameOf(document)].some((name) => isNamedAfter(name, path)),
  );
}

/** The files that a notice waits for, and the nodes that need them. */
export function awaitedBy(
  notice: string,
  workflow: Workflow,
): { files: string[]; name: string; nodes: WorkflowNode[] } | undefined {
  const [, files, quoted, bare] = UPLOAD_NOTICE.exec(notice) ?? [];
  const name = quoted ?? bare;
  const nodes = workflow.nodes.filter(({ id }) => nodeName(workflow, id) === name);
  return files && name && nodes.length > 0 ? { files: files.split(/(?<=\.\w+), /), name, nodes } : undefined;
}

function unmetNotice(notice: string, workflow: Workflow, documents: ListedDocument[], coming: string[]): string[] {
  const awaited = awaitedBy(notice, workflow);
  if (!awaited) return [`${notice} Once that is done, take it out of before_publishing.`];
  const { files, name, nodes } = awaited;
  return files.flatMap((path) => {
    const file = basename(path);
    if (coming.some((each) => basename(each) === file)) return [];
    const ids = uploadsOf(path, documents).map(({ document_uuid }) => document_uuid);
    if (nodes.every((node) => idsOn(node, "document_uuids").some((id) => ids.includes(id)))) return [];
    const first = ids.length > 0 ? `Dograh has it as ${ids.join(" and ")}: add` : "Upload it to Dograh, and add";
    return [
      `The patch does not work without ${file}. ${first} its id to document_uuids of ${nodeCalled(name)} in the file. Or give --knowledge.`,
    ];
  });
}
