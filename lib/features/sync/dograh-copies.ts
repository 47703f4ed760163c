import { InputError } from "@/lib/base/input-error";
import { Refusal } from "@/lib/base/refusal";
import type { SourceFile } from "@/lib/base/source-file";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { download } from "@/lib/dograh/download";
import { documentsOf, fileNameOf, type ListedDocument, listDocuments } from "@/lib/dograh/library";
import { copyNameOf } from "@/lib/engine/knowledge/for-callers/copy-name";
import { knowledgeExtensionOf } from "@/lib/engine/knowledge/formats/extensions";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import type { KnowledgeChange } from "@/lib/features/agents/document-dates";
import type { Database, Keys, Queries } from "@/lib/store/database";
import type { DograhLink } from "@/lib/store/generated/client";
import { isConnected } from "@/lib/store/queries/agents";
import { documentHistory, inForce, isScheduled, VERSION_LENGTH } from "@/lib/store/queries/documents";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { liveVersion } from "@/lib/store/queries/versions";
import { type Stored, stored } from "@/lib/store/stored/stored";

type Copy = Stored<"dograhCopies">[number];

/** `replaces` is set when the knowledge has a document of that name. */
export type OfferedCopy = Omit<Copy, "isSettled"> & { replaces: boolean };

async function copiesOf(db: Queries, id: string): Promise<Copy[]> {
  const agent = await db.agent.findUnique({ where: { id }, select: { dograhCopies: true } });
  return stored("dograhCopies", agent?.dograhCopies ?? "[]");
}

const versionOf = ({ file_hash, document_uuid }: ListedDocument): string =>
  (file_hash ?? document_uuid).slice(0, VERSION_LENGTH);

/** By the name that each has in the knowledge. */
function named(documents: ListedDocument[]): Map<string, ListedDocument> {
  const byName = new Map<string, ListedDocument>();
  for (const document of documents) {
    const name = fileNameOf(document);
    byName.set(byName.has(name) ? `${byName.size + 1} ${name}` : name, document);
  }
  return byName;
}

async function adopt(db: Database, dograh: Dograh, agentId: string, wanted: [string, ListedDocument][]): Promise<void> {
  const files: SourceFile[] = [];
  const problems: string[] = [];
  for (const [name, document] of wanted) {
    try {
      const file = { ...(await download(dograh, document)), name };
      await readKnowledge([file]);
      files.push(file);
    } catch (error) {
      problems.push(
        `${name} was not copied: ${error instanceof InputError ? error.problem : asDograhError(error).message}`,
      );
    }
  }
  await saveDocuments(db, agentId, files, null);
  await db.dograhLink.updateMany({ where: { agentId }, data: { documentProblems: JSON.stringify(problems) } });
}

/**
 * Notes the documents on Dograh's live version. Those that a person vouched for on connecting become knowledge, unless
 * it has had one of that name: Dograh's copy never replaces a person's by itself.
 */
export async function noteCopies(db: Database, dograh: Dograh, link: DograhLink): Promise<void> {
  const { agentId } = link;
  const chosen = stored("texts", link.documentsToAdopt);
  const ids = [...new Set([...documentsOf((await liveVersion(db, agentId)).workflow), ...chosen])];
  const listed = ids.length > 0 ? await listDocuments(dograh) : undefined;
  const documents = [...named(ids.flatMap((id) => listed?.get(id) ?? []))];
  if (chosen.length > 0) {
    const known = await documentHistory(db, agentId);
    const isNew = ([name, { document_uuid }]: (typeof documents)[number]): boolean =>
      chosen.includes(document_uuid) && !known.some((row) => row.name === name);
    await adopt(db, dograh, agentId, documents.filter(isNew));
  }
  await db.$transaction(async (tx) => {
    const [before, history] = [await copiesOf(tx, agentId), await documentHistory(tx, agentId)];
    const copies = documents.map(([name, document]): Copy => {
      const [id, version] = [document.document_uuid, versionOf(document)];
      // A copy that Dograh has gone back to is news too.
      const known = before.some((copy) => copy.name === name) ? inForce(history) : history;
      const wasUnticked = link.syncedAt === null && !chosen.includes(id);
      const isOurs = history.some((row) => copyNameOf(row.name) === document.filename);
      const isSettled =
        before.find((copy) => copy.version === version)?.isSettled ??
        (wasUnticked || isOurs || !knowledgeExtensionOf(name) || known.some((row) => row.version === version));
      return { id, name, version, isSettled };
    });
    const dograhCopies = JSON.stringify(copies);
    if (dograhCopies !== JSON.stringify(before))
      await tx.agent.update({ where: { id: agentId }, data: { dograhCopies } });
    if (chosen.length > 0) await tx.dograhLink.updateMany({ where: { agentId }, data: { documentsToAdopt: "[]" } });
  });
}

/** What Dograh has gained or changed, and nobody has yet taken or turned down. */
export async function offeredCopies(db: Queries, agentId: string): Promise<OfferedCopy[]> {
  const unsettled = (await copiesOf(db, agentId)).filter(({ isSettled }) => !isSettled);
  if (unsettled.length === 0 || !(await isConnected(db, agentId))) return [];
  const history = await documentHistory(db, agentId);
  const held = [...inForce(history), ...history.filter(isScheduled)];
  return unsettled
    .filter(({ version }) => !held.some((row) => row.version === version))
    .map(({ id, name, version }) => ({ id, name, version, replaces: held.some((row) => row.name === name) }));
}

type Offer = { agentId: string; version: string };

export function keepOwnVersion(db: Database, { agentId, version }: Offer): Promise<void> {
  return db.$transaction(async (tx) => {
    const copies = (await copiesOf(tx, agentId)).map((copy) =>
      copy.version === version ? { ...copy, isSettled: true } : copy,
    );
    await tx.agent.updateMany({ where: { id: agentId }, data: { dograhCopies: JSON.stringify(copies) } });
  });
}

export async function takeDograhCopy(keys: Keys, offer: Offer, since: Date | null): Promise<KnowledgeChange> {
  const { db } = keys;
  const copy = (await copiesOf(db, offer.agentId)).find(({ version }) => version === offer.version);
  const connected = await openDograh(keys, offer.agentId);
  const document = copy && connected && (await listDocuments(connected.dograh)).get(copy.id);
  if (!document || versionOf(document) !== copy.version) throw new Refusal("Dograh no longer has this copy.");
  const file = { ...(await download(connected.dograh, document)), name: copy.name };
  const change = await saveDocuments(db, offer.agentId, [file], since);
  await keepOwnVersion(db, offer);
  return change;
}
