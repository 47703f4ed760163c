import { filesFoundIn, nodeLacks } from "@/lib/engine/blame/lookups";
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

/** With no list of Dograh's documents, lookups show what it has: all that any call found, or else what the failing ones did. */
function wasNeverFound({ agent, instances, filesFound }: Brief, document: string): boolean {
  const isAllKnown = filesFound.length >= Math.max(1, attachedDocuments(agent.workflow).length);
  const files = isAllKnown
    ? filesFound
    : filesFoundIn(
        agent,
        instances.map(({ call }) => call),
      );
  return files.length > 0 && !files.some((file) => isNamedAfter(file, document));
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
  const documents = attachable(agent).filter((id) => !own.includes(id));
  const listed = agent.library?.documents?.filter(({ id }) => documents.includes(id)) ?? [];
  const absent = lacking
    .filter(({ version }) => !listed.some(({ hash }) => hash.startsWith(version)))
    .map(({ name }) => name);
  if (absent.length > 0 && (isOffered || documents.length > 0)) {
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
