import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import { documentOf, factsInPrompts } from "@/lib/engine/probe/prompt-facts";
import { startCheck } from "@/lib/features/calls/start-check";
import type { Database } from "@/lib/store/database";
import { reviseAgent, setupOf } from "@/lib/store/queries/agents";
import { markDue } from "@/lib/store/queries/calls";
import { addDocumentVersion, contentOf, documentHistory, filesOf, inForce } from "@/lib/store/queries/documents";
import { liveVersion } from "@/lib/store/queries/versions";
import { requireReadable } from "./add-files";

export const PROMPT_FACTS_DOCUMENT = "Facts from the prompts.md";

/** When the facts changed. Null when they did not, and the documents were only wrong or missing. */
type Since = Date | null;

export type KnowledgeChange = { changed: number; rechecks: number };

async function change(
  db: Database,
  agentId: string,
  files: { name: string; bytes: Uint8Array | null }[],
  since: Since,
): Promise<KnowledgeChange> {
  if (since && since > new Date()) throw new Refusal("That time has not come yet. Make the change once it applies.");
  const result = await db.$transaction(async (tx) => {
    await setupOf(tx, agentId);
    const history = await documentHistory(tx, agentId);
    const starts: Since[] = [];
    for (const { name, bytes } of files) {
      const last = history.findLast((row) => row.name === name);
      const isSame = (last?.version ?? null) === (bytes && contentOf({ name, bytes }).version);
      // The same file with an earlier time only moves the start of its version back.
      if (isSame && !(since && last?.validFrom && since < last.validFrom)) continue;
      // A correction takes the place of the version that it corrects, for as long as that one applied.
      const validFrom = since ?? last?.validFrom ?? null;
      await addDocumentVersion(tx, { agentId, name, number: (last?.number ?? 0) + 1, validFrom }, bytes);
      starts.push(validFrom);
    }
    if (starts.length === 0) return { changed: 0, rechecks: 0 };
    await reviseAgent(tx, agentId);
    const earliest = starts.includes(null) ? null : new Date(Math.min(...starts.map(Number)));
    return { changed: starts.length, rechecks: await markDue(tx, agentId, earliest) };
  });
  if (result.rechecks > 0) await startCheck(db, agentId);
  return result;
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
  const from = since ?? history.findLast((row) => row.name === name)?.validFrom ?? null;
  return change(db, agentId, [{ name, bytes: null }, file], from);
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
