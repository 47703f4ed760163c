import { InputError } from "@/lib/base/input-error";
import { required } from "@/lib/base/invariant";
import { Refusal } from "@/lib/base/refusal";
import type { Dograh } from "@/lib/dograh/connect";
import type { DocumentNeed } from "@/lib/dograh/documents/file-documents";
import { needsOfFile } from "@/lib/dograh/documents/file-documents";
import { otherAgentsUsing } from "@/lib/dograh/documents/other-agents";
import { uploadDocument } from "@/lib/dograh/documents/upload";
import type { Choice } from "@/lib/engine/knowledge/choices";
import { callersCopy } from "@/lib/engine/knowledge/for-callers/callers-copy";
import type { ShownCopy } from "@/lib/engine/knowledge/for-callers/shown-copy";
import { shownCopy } from "@/lib/engine/knowledge/for-callers/shown-copy";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { loadDocuments } from "./load-agent";
import { plain, tell } from "./output/terminal";

const PATIENCE_MS = 10 * 60_000;

/** A document that goes with a publication. `id` is Dograh's, once it has the text. */
export type PublishedDocument = ShownCopy & { id: string | null; replaces: string[]; otherAgents: string[] };

type Target = { dograh: Dograh; workflow: Workflow; notices: string[] };

export async function needsAt(
  path: string,
  choices: Choice[],
  { dograh, workflow, notices }: Target,
): Promise<DocumentNeed[]> {
  const files = await loadDocuments(path);
  const { documents } = await readKnowledge(files, choices);
  const copies = files.map((file, at) => callersCopy(file, required(documents[at], "the document")));
  return needsOfFile(dograh, workflow, notices, copies).catch((error: unknown) => {
    throw error instanceof Refusal ? new InputError(path, null, error.message) : error;
  });
}

export async function uploadNeeds(dograh: Dograh, needs: DocumentNeed[]): Promise<void> {
  for (const need of needs.filter(({ id }) => !id)) {
    tell(`Uploading ${plain(need.upload.name)}, and waiting until Dograh has processed it…`);
    need.id = await uploadDocument(dograh, need.upload, PATIENCE_MS);
  }
}

/** The names of the other agents that use each need's stale copies. */
export function othersUsing(dograh: Dograh, agent: number, needs: DocumentNeed[]): Promise<string[][]> {
  const each = needs.map(async ({ stale }) => {
    const ids = stale.map(({ document_uuid }) => document_uuid);
    return ids.length > 0 ? (await otherAgentsUsing(dograh, agent, ids)).map(({ name }) => name) : [];
  });
  return Promise.all(each);
}

export function publishedDocument({ upload, id, stale }: DocumentNeed, otherAgents: string[] = []): PublishedDocument {
  return { ...shownCopy(upload), id: id ?? null, replaces: stale.map(({ filename }) => filename), otherAgents };
}

export function describeDocument(document: PublishedDocument, showsText: boolean): string[] {
  const { name, text, leftOut, moreLeftOut, replaces, otherAgents } = document;
  const heading = `${name}${replaces.length > 0 ? `, in place of Dograh's ${replaces.join(" and ")}` : ""}`;
  return [
    showsText ? `${heading}. Callers could be told all of this:` : `Document: ${heading}.`,
    ...(showsText
      ? text
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => `  | ${line}`)
      : []),
    ...leftOut.map((each) => `  Not for callers: ${each}`),
    ...(moreLeftOut > 0 ? [`  Not for callers: ${moreLeftOut} more`] : []),
    ...(otherAgents.length > 0 ? [`  These keep the old copy: ${otherAgents.join(", ")}`] : []),
  ].map(plain);
}
