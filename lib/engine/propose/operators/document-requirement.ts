import { nodeLacks } from "@/lib/engine/blame/lookups";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Agent } from "@/lib/engine/replay/agent";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { attachedDocuments, nodeOf } from "@/lib/engine/workflow/graph";
/** A function that the node can be told to call, and what must be attached for it to exist there. */
export type Requirement = { name: string; documents: string[]; tools: string[]; awaitsUpload: string[] };

export const NOTHING_TO_ATTACH = { documents: [], tools: [], awaitsUpload: [] };

/** Dograh does not check document ids. Those that it has come from the workflow, or are the knowledge's own files. */
function attachable({ workflow, knowledge, library }: Agent): string[] {
  const carried = attachedDocuments(workflow);
  if (!library?.documents) return carried;
  const held = library.documents.filter(({ id }) => carried.includes(id));
  const verified = knowledge.documents.flatMap(
    ({ version }) => [...held, ...(library.documents ?? [])].find(({ hash }) => hash.startsWith(version)) ?? [],
  );
  return [...new Set([...held, ...verified].map(({ id }) => id))];
}

export function documentRequirement({ agent, speaker, verdict }: Brief, isOffered: boolean): Requirement[] {
  const lookup = { ...NOTHING_TO_ATTACH, name: LOOKUP_FUNCTION };
  const cited = verdict.citation?.name ?? "";
  const isLacking = nodeLacks(agent, speaker, cited) === true;
  if (isOffered && !isLacking) return [lookup];
  const own = nodeOf(agent.workflow, speaker).data.document_uuids ?? [];
  const documents = attachable(agent).filter((id) => !own.includes(id));
  const version = agent.knowledge.documents.find(({ name }) => name === cited)?.version ?? "";
  const isInDograh = agent.library?.documents?.some(
    ({ id, name, hash }) => documents.includes(id) && (name === cited || hash.startsWith(version)),
  );
  if (isLacking && !isInDograh && (isOffered || documents.length > 0))
    return [{ ...lookup, documents, awaitsUpload: [cited] }];
  if (documents.length > 0) return [{ ...lookup, documents }];
  // Replay searches all of the knowledge, so all of it has to be there.
  const files = agent.knowledge.documents.map(({ name }) => name);
  const awaitsUpload = files.toSorted((a, b) => Number(b === cited) - Number(a === cited));
  return awaitsUpload.length > 0 ? [{ ...lookup, awaitsUpload }] : [];
}
