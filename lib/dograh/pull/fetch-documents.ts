import { InputError } from "@/lib/base/input-error";
import type { Dograh } from "@/lib/dograh/connect";
import { asDograhError } from "@/lib/dograh/dograh-error";
import { download } from "@/lib/dograh/download";
import { fileNameOf, listDocuments } from "@/lib/dograh/library";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { Folder, PullState } from "./folder";

/** `problems` says which documents are left out. With `failed`, another pull may still get one of them. */
export type FetchedDocuments = { files: string[]; problems: string[]; failed: boolean };

export async function fetchDocuments(dograh: Dograh, folder: Folder, ids: string[]): Promise<FetchedDocuments> {
  const listed = await listDocuments(dograh);
  const before = folder.state.documents;
  const isCurrent = ({ id, hash, file }: PullState["documents"][number]): boolean =>
    ids.includes(id) && Boolean(hash) && listed.get(id)?.file_hash === hash && folder.has(`knowledge/${file}`);
  const kept = before.filter(isCurrent);
  for (const { file } of before.filter((entry) => !kept.includes(entry))) await folder.stage(`knowledge/${file}`, null);

  async function freeName(name: string, bytes: Buffer, copy = 1): Promise<string> {
    const file = copy === 1 ? name : name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    const path = `knowledge/${file}`;
    const isUsers = folder.has(path) && !before.some((entry) => entry.file === file);
    const isTaken =
      kept.some((entry) => entry.file.toLowerCase() === file.toLowerCase()) ||
      (isUsers && !bytes.equals(await folder.read(path)));
    return isTaken ? freeName(name, bytes, copy + 1) : file;
  }

  const problems: string[] = [];
  let failed = false;
  for (const id of ids.filter((wanted) => !kept.some((entry) => entry.id === wanted))) {
    const document = listed.get(id);
    try {
      if (!document) throw new InputError(id, null, "the workflow names it, but Dograh does not have it.");
      const { name, bytes } = await download(dograh, document);
      // One document that cannot be read would stop every command that is given the folder.
      await readKnowledge([{ name, bytes }]);
      const file = await freeName(name, bytes);
      await folder.stage(`knowledge/${file}`, bytes);
      kept.push({ id, hash: document.file_hash, file });
    } catch (error) {
      failed ||= !(error instanceof InputError);
      const cause = error instanceof InputError ? error.problem : asDograhError(error).message;
      problems.push(`The document ${document ? fileNameOf(document) : id} is left out: ${cause}`);
    }
  }
  folder.state.documents = kept;
  return { files: kept.map(({ file }) => file), problems, failed };
}
