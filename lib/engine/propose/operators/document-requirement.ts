import { filesFoundIn, nodeLacks } from "@/lib/engine/blame/lookups";
import { isNamedAfter } from "@/lib/engine/knowledge/for-callers/copy-name";
import type { KnowledgeDocument } from "@/lib/engine/knowledge/knowledge";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Agent } from "@/lib/engine/replay/agent";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { attachedDocuments, nodeOf } from "@/lib/engine/workflow/graph";
/** A function that the node can be told to call, and what must be attached for it to exist there. */
export type Requirement = { name: string; documents: string[]; tools: string[]; awaitsUpload: string[] };

export const NOTHING_TO_ATTACH = { documents: [], tools: [], awaitsUpload: [] };

/**
 * Dograh does not check document ids, so those come from its list, or else from the workflow. Where the list shows which
 * is which, only the `wanted` ones are attached.
 */
function attachable({ workflow, library }: Agent, wanted: KnowledgeDocument[]): string[] {
  const carried = attachedDocuments(workflow);
  if (!library?.documents) return carried;
  const held = library.documents.filter(({ id }) => carried.includes(id));
  const copies = wanted.flatMap(
    ({ name, version }) =>
      [...held, ...(library.documents ?? [])].find(({ hash }) => hash.startsWith(version)) ??
      held.filter((each) => isNamedAfter(each.name, name)),
  );
  return [...new Set(copies.map(({ id }) => id))];
}

/** With no list of Dograh's documents, the count of them and what lookups found show whether it has this one. */
function wasNeverFound({ agent, instances, filesFound }: Brief, document: string): boolean {
  if (filesFound.some((file) => isNamedAfter(file, document))) return false;
  const carried = attachedDocuments(agent.workflow).length;
  const hasTooFew = carried > 0 && agent.knowledge.documents.length > carried;
  const isAllKnown = filesFound.length >= Math.max(1, carried);
  return (
    hasTooFew ||
    isAllKnown ||
    filesFoundIn(
      agent,
      instances.map(({ call }) => call),
    ).length > 0
  );
}

export function documentRequirement(brief: Brief, isOffered: boolean): Requirement[] {
  const { agent, speaker, instances } = brief;
  const lookup = { ...NOTHING_TO_ATTACH, name: LOOKUP_FUNCTION };
  // One failure's wrong answers may have their right ones in several documents.
  const cited = agent.knowledge.documents.filter(({ name }) =>
    instances.some(({ verdict }) => verdict.citation?.name === name),
  );
  const lacking = cited.filter(({ name }) => nodeLacks(agent, speaker, name) ?? wasNeverFound(brief, name));
  if (isOffered && lacking.length === 0) return [lookup];
  const own = nodeOf(agent.workflow, speaker).data.document_uuids ?? [];
  const documents = attachable(agent, cited.length > 0 ? cited : agent.knowledge.documents).filter(
    (id) => !own.includes(id),
  );
  const listed = agent.library?.documents?.filter(({ id }) => documents.includes(id)) ?? [];
  const absent = lacking
    .filter(({ version }) => !listed.some(({ hash }) => hash.startsWith(version)))
    .map(({ name }) => name);
  if (absent.length > 0 && (isOffered || documents.length > 0 || agent.library?.documents)) {
    // A file of the same name with other content may be the stale one, so each way gets its replay.
    const namesakes = listed.filter(({ name }) => absent.some((file) => isNamedAfter(name, file)));
    const unknown = absent.filter((file) => !namesakes.some(({ name }) => isNamedAfter(name, file)));
    const others = documents.filter((id) => !namesakes.some((each) => each.id === id));
    const upload = { ...lookup, documents: others, awaitsUpload: absent };
    return namesakes.length > 0 ? [{ ...lookup, documents, awaitsUpload: unknown }, upload] : [upload];
  }
  if (documents.length > 0) return [{ ...lookup, documents }];
  // Replay searches all of the knowledge, so all of it has to be there.
  const awaitsUpload = [...new Set([...cited, ...agent.knowledge.documents])].map(({ name }) => name);
  return awaitsUpload.length > 0 ? [{ ...lookup, awaitsUpload }] : [];
}
