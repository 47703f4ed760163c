import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { AnswerSource, SourcePassage } from "@/lib/engine/check/consult-source";
import { askSenso, SensoError } from "./client";
import type { SensoSettings } from "./settings";

const MAX_QUERY_CODE_POINTS = 2_000;
const MAX_RESULTS = 8;
const REMEMBERED_QUESTIONS = 5_000;
/** After this many failures in a row, waiting for each further time-out would only stall the job. */
const FAILURES_TO_GIVE_UP = 3;

// The reply's `answer` is a model's wording. Only the chunks are the verified text, so only they are evidence.
const searchSchema = z.object({
  total_results: z.number(),
  results: z
    .array(
      z.object({
        content_id: z.string(),
        version_id: z.string().nullish(),
        chunk_index: z.number(),
        chunk_text: z.string(),
        title: z.string().nullish(),
      }),
    )
    .nullish(),
});

/** Answers and an outage last as long as this source does, so open it afresh for each job. */
export function openSenso(settings: SensoSettings): AnswerSource {
  const { contentIds } = settings;
  const scope = contentIds && { content_ids: contentIds, require_scoped_ids: true };
  const asked = new LRUCache<string, { answer: Promise<SourcePassage[]>; signal?: AbortSignal }>({
    max: REMEMBERED_QUESTIONS,
  });
  let failures = 0;
  let lasting: SensoError | undefined;

  async function request(query: string, signal?: AbortSignal): Promise<SourcePassage[]> {
    if (lasting) throw lasting;
    try {
      const body = { query, max_results: MAX_RESULTS, ...scope };
      const { results } = await askSenso(settings, { method: "POST", path: "/org/search", body, signal }, searchSchema);
      failures = 0;
      return (results ?? [])
        .filter(({ content_id }) => contentIds?.some((id) => id.toLowerCase() === content_id.toLowerCase()) ?? true)
        .map((chunk) => ({
          document: `${chunk.title || chunk.content_id} (Senso)`,
          text: chunk.chunk_text,
          place: `passage ${chunk.chunk_index + 1}`,
          version: chunk.version_id ?? undefined,
        }));
    } catch (error) {
      asked.delete(query);
      if (error instanceof SensoError && (error.fault !== "request" || ++failures >= FAILURES_TO_GIVE_UP))
        lasting = error;
      throw error;
    }
  }

  async function search(question: string, signal?: AbortSignal): Promise<SourcePassage[]> {
    signal?.throwIfAborted();
    const query = [...question.trim().replace(/\s+/g, " ")].slice(-MAX_QUERY_CODE_POINTS).join("");
    if (query === "" || contentIds?.length === 0) return [];
    const shared = asked.get(query) ?? { answer: request(query, signal), signal };
    asked.set(query, shared);
    // When whoever made the shared request gave up, this caller still needs the answer.
    return shared.answer.catch((error) =>
      shared.signal?.aborted && !lasting ? search(question, signal) : Promise.reject(error),
    );
  }

  return { search };
}
