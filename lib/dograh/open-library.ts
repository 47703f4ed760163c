import { z } from "zod";
import { InputError } from "@/lib/base/input-error";
import { textOf } from "@/lib/base/source-file";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { type Library, LookupError } from "@/lib/engine/replay/library";
import type { Chunk } from "@/lib/engine/replay/tool-answers";
import type { Dograh } from "./connect";
import { asDograhError } from "./dograh-error";
import { download } from "./download";
import { type ListedDocument, listDocuments } from "./library";

const NEAREST_CHUNKS = 3;
const PLAIN_TEXT = /\.(txt|md|markdown|json|csv|tsv)$/i;

const foundSchema = z.object({
  chunks: z.array(
    z.object({
      chunk_text: z.string(),
      contextualized_text: z.string().nullish(),
      filename: z.string(),
      similarity: z.number(),
      chunk_index: z.number(),
    }),
  ),
});

/** Keeps what succeeds, and asks again after a failure. */
function remembering<Value>(): (key: string, ask: () => Promise<Value>) => Promise<Value> {
  const kept = new Map<string, Promise<Value>>();
  return (key, ask) => {
    const answer = kept.get(key) ?? ask();
    kept.set(key, answer);
    answer.catch(() => kept.get(key) === answer && kept.delete(key));
    return answer;
  };
}

/** Dograh's documents for the length of one job, so that every version is replayed on the same answers. */
export async function openLibrary(dograh: Dograh): Promise<Library> {
  const [lists, answers] = [remembering<ListedDocument[]>(), remembering<Chunk[]>()];
  const list = (): Promise<ListedDocument[]> =>
    lists("all", async () =>
      [...(await listDocuments(dograh)).values()].filter((each) => each.processing_status === "completed").reverse(),
    );

  async function retrieve(ids: string[], query: string): Promise<Chunk[]> {
    const carried = (await list()).filter(({ document_uuid }) => ids.includes(document_uuid));
    const whole = carried.filter(({ retrieval_mode }) => retrieval_mode === "full_document");
    const chunked = carried.filter((each) => !whole.includes(each)).map(({ document_uuid }) => document_uuid);
    const parts = whole.map((document) => answers(document.document_uuid, () => wholeText(dograh, document)));
    // With no ids, the search would cover every document of the organisation.
    if (chunked.length > 0)
      parts.push(answers(JSON.stringify([chunked, query]), () => nearest(dograh, chunked, query)));
    return (await Promise.all(parts)).flat();
  }

  const listed = await list().catch((error: unknown) => void asDograhError(error));
  return {
    documents:
      listed?.map(({ document_uuid, filename, file_hash }) => ({
        id: document_uuid,
        name: filename,
        hash: file_hash ?? "",
      })) ?? null,
    retrieve: (ids, query) =>
      retrieve(ids, query).catch((error: unknown) => {
        throw new LookupError(error instanceof InputError ? error.message : asDograhError(error).message);
      }),
  };
}

/** Dograh does not give out the text that it extracted, so any but a plain file is read by Regraft. */
async function wholeText(dograh: Dograh, document: ListedDocument): Promise<Chunk[]> {
  const file = await download(dograh, document);
  const read = PLAIN_TEXT.test(file.name) ? null : await readKnowledge([file]);
  const passages = read?.documents.flatMap((each) => each.asWritten.map(({ text }) => text));
  return [{ text: passages?.join("\n\n") ?? textOf(file), filename: document.filename, similarity: 1, chunk_index: 0 }];
}

async function nearest(dograh: Dograh, document_uuids: string[], query: string): Promise<Chunk[]> {
  const { chunks } = await dograh.search({ query, limit: NEAREST_CHUNKS, document_uuids }, foundSchema);
  return chunks.map(({ chunk_text, contextualized_text, filename, similarity, chunk_index }) => ({
    text: contextualized_text || chunk_text,
    filename,
    similarity: Number(similarity.toFixed(4)),
    chunk_index,
  }));
}
