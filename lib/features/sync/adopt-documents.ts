import { InputError } from "@/lib/base/input-error";
import type { SourceFile } from "@/lib/base/source-file";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { download } from "@/lib/dograh/download";
import { fileNameOf, listDocuments } from "@/lib/dograh/library";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { saveDocuments } from "@/lib/features/agents/change-knowledge";
import type { Database } from "@/lib/store/database";
import type { DograhLink } from "@/lib/store/generated/client";
import { stored } from "@/lib/store/stored/stored";

/** Copies the documents that a person vouched for into the knowledge, once. Later changes in Dograh stay there. */
export async function adoptDocuments(db: Database, dograh: Dograh, link: DograhLink): Promise<void> {
  const ids = stored("texts", link.documentsToAdopt);
  if (ids.length === 0) return;
  const listed = await listDocuments(dograh);
  const files: SourceFile[] = [];
  const problems: string[] = [];
  for (const document of ids.flatMap((id) => listed.get(id) ?? [])) {
    try {
      const { name, bytes } = await download(dograh, document);
      await readKnowledge([{ name, bytes }]);
      const isTaken = files.some((file) => file.name === name);
      files.push({ name: isTaken ? `${files.length + 1} ${name}` : name, bytes });
    } catch (error) {
      const cause = error instanceof InputError ? error.problem : asDograhError(error).message;
      problems.push(`${fileNameOf(document)} was not copied: ${cause}`);
    }
  }
  await saveDocuments(db, link.agentId, files, null);
  await db.dograhLink.updateMany({
    where: { agentId: link.agentId },
    data: { documentsToAdopt: "[]", documentProblems: JSON.stringify(problems) },
  });
}
