import { filesIn, lookupsRunIn, nodeLacks } from "@/lib/engine/blame/lookups";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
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

/** With no list of Dograh's documents, the calls' lookups show what it has: they drew on other files, never this one. */
function wasNeverFound({ agent, calls }: Brief, document: string): boolean {
  const files = calls.flatMap(({ turns }) => turns.flatMap((turn) => lookupsRunIn(agent, turn))).flatMap(filesIn);
  return files.length > 0 && !files.some((file) => isNamedAfter(file, document));
}

export function documentRequirement(brief: Brief, isOffered: boolean): Requirement[] {
  const { agent, speaker, verdict } = brief;
  const lookup = { ...NOTHING_TO_ATTACH, name: LOOKUP_FUNCTION };
  const cited = agent.knowledge.documents.find(({ name }) => name === verdict.citation?.name);
  const isLacking = cited !== undefined && (nodeLacks(agent, speaker, cited.name) ?? wasNeverFound(brief, cited.name));
  if (isOffered && !isLacking) return [lookup];
  const own = nodeOf(agent.workflow, speaker).data.document_uuids ?? [];
  const documents = attachable(agent).filter((id) => !own.includes(id));
  if (isLacking && (isOffered || documents.length > 0)) {
    const listed = agent.library?.documents?.filter(({ id }) => documents.includes(id)) ?? [];
    if (listed.some(({ hash }) => hash.startsWith(cited.version))) return [{ ...lookup, documents }];
    // A file of the same name with other content may be the stale one, so each way gets its replay.
    const namesakes = listed.filter(({ name }) => isNamedAfter(name, cited.name)).map(({ id }) => id);
    const upload = {
      ...lookup,
      documents: documents.filter((id) => !namesakes.includes(id)),
      awaitsUpload: [cited.name],
    };
    return namesakes.length > 0 ? [{ ...lookup, documents }, upload] : [upload];
  }
  if (documents.length > 0) return [{ ...lookup, documents }];
  // Replay searches all of the knowledge, so all of it has to be there.
  const files = agent.knowledge.documents.map(({ name }) => name);
  const awaitsUpload = files.toSorted((a, b) => Number(b === cited?.name) - Number(a === cited?.name));
  return awaitsUpload.length > 0 ? [{ ...lookup, awaitsUpload }] : [];
}
