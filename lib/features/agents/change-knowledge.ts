import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import { documentOf, factsInPrompts } from "@/lib/engine/probe/prompt-facts";
import type { Database } from "@/lib/store/database";
import {
  addDocumentVersion,
  contentOf,
  type DocumentVersion,
  documentHistory,
  filesOf,
  inForce,
} from "@/lib/store/queries/documents";
import { liveVersion } from "@/lib/store/queries/versions";
import { requireReadable } from "./add-files";
import { passChoicesOn } from "./choose";
import { changeHistory, isCorrection, isFirst, type KnowledgeChange, redate, type Since } from "./document-dates";

export const PROMPT_FACTS_DOCUMENT = "Facts from the prompts.md";

/** A file that follows a removal replaces that document. */
async function change(
  db: Database,
  agentId: string,
  files: { name: string; bytes: Uint8Array | null }[],
  since: Since,
): Promise<KnowledgeChange> {
  return changeHistory(db, agentId, async (tx, history) => {
    const starts: Since[] = [];
    let replaces: number | null = null;
    for (const { name, bytes } of files) {
      const versions = history.filter((row) => row.name === name);
      const last = versionAt(versions, since);
      if ((last?.version ?? null) !== (bytes && contentOf({ name, bytes }).version)) {
        // A correction takes the place of the version that it corrects, for as long as that one applied.
        const validFrom = since ?? last?.validFrom ?? null;
        const number = Math.max(0, ...versions.map((row) => row.number)) + 1;
        const id: number = await addDocumentVersion(tx, { agentId, name, number, validFrom, replaces }, bytes);
        replaces = bytes ? null : id;
        starts.push(validFrom);
      } else if (last && files.length === 1 && putsRight(history, last, since)) {
        starts.push(...(await redate(tx, history, last, since)));
      }
    }
    return starts;
  });
}

/** The version that a change follows or corrects: today's, unless the change lies in the future. */
function versionAt(versions: DocumentVersion[], since: Since): DocumentVersion | undefined {
  const at = Math.max(Number(since), Date.now());
  return versions.findLast(({ validFrom }) => Number(validFrom) <= at) ?? versions[0];
}

/** The same file again says something only with the other reason, or with an earlier time. */
function putsRight(history: DocumentVersion[], last: DocumentVersion, since: Since): boolean {
  if (since && last.validFrom && since < last.validFrom) return true;
  return !isFirst(history, last) && isCorrection(history, last) !== (since === null);
}

/** Adds each file, or replaces the document of its name, and checks the calls that it covers again. */
export async function saveDocuments(
  db: Database,
  agentId: string,
  files: SourceFile[],
  since: Since,
): Promise<KnowledgeChange> {
  await requireReadable(files);
  return change(db, agentId, files, since);
}

export function removeDocument(db: Database, agentId: string, name: string, since: Since): Promise<KnowledgeChange> {
  return change(db, agentId, [{ name, bytes: null }], since);
}

/** Puts a file in the place of a document, which keeps its history unless the file has another name. */
export async function replaceDocument(
  db: Database,
  agentId: string,
  name: string,
  file: SourceFile,
  since: Since,
): Promise<KnowledgeChange> {
  await requireReadable([file]);
  if (file.name === name) return change(db, agentId, [file], since);
  const history = await documentHistory(db, agentId);
  if (inForce(history).some((row) => row.name === file.name))
    throw new Refusal(`Another document is already called ${file.name}.`);
  const versions = history.filter((row) => row.name === name);
  await db.$transaction((tx) => passChoicesOn(tx, agentId, name, file.name));
  return change(db, agentId, [{ name, bytes: null }, file], since ?? versionAt(versions, null)?.validFrom ?? null);
}

/** Adds the statements that a person ticked to those confirmed before. */
export async function confirmPromptFacts(db: Database, agentId: string, texts: string[]): Promise<KnowledgeChange> {
  const { workflow } = await liveVersion(db, agentId);
  const documents = inForce(await documentHistory(db, agentId)).filter(({ name }) => name === PROMPT_FACTS_DOCUMENT);
  const before = new TextDecoder().decode((await filesOf(db, documents))[0]?.bytes);
  const facts = (await factsInPrompts(workflow)).filter(
    ({ text }) => texts.includes(text) && !isConfirmed(before, text),
  );
  if (facts.length === 0) throw new Refusal("Tick at least one fact that is not confirmed yet.");
  const bytes = new TextEncoder().encode(`${before}\n${documentOf(workflow, facts)}`.trimStart());
  return saveDocuments(db, agentId, [{ name: PROMPT_FACTS_DOCUMENT, bytes }], null);
}

export function isConfirmed(document: string, text: string): boolean {
  return document.includes(`- ${text.replace(/\s+/g, " ")}\n`);
}
