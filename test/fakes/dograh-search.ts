import type { FakeDograh } from "./dograh";
import type { Reply } from "./dograh-store";

type Search = { query?: string; limit?: number; document_uuids?: string[] };

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\w+/g));

/** Each line is a chunk, and shared words stand in for embeddings. As in Dograh, there is no threshold. */
export function searchChunks(fake: FakeDograh, { query = "", limit = 5, document_uuids }: Search): Reply {
  const asked = wordsOf(query);
  const chunks = fake.documents
    .filter(({ retrieval_mode }) => retrieval_mode === "chunked")
    .filter(({ document_uuid }) => !document_uuids?.length || document_uuids.includes(String(document_uuid)))
    .flatMap(({ document_uuid, filename, custom_metadata }) => {
      const lines =
        fake.files
          .get((custom_metadata as { s3_key: string }).s3_key)
          ?.toString()
          .split(/\n+/) ?? [];
      return lines.filter(Boolean).map((text, chunk_index) => {
        const words = wordsOf(text);
        const similarity =
          [...asked].filter((word) => words.has(word)).length / Math.sqrt(asked.size * words.size || 1);
        return { chunk_text: text, contextualized_text: text, chunk_index, filename, document_uuid, similarity };
      });
    })
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, limit);
  return [200, { chunks, query, total_results: chunks.length }];
}
