import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { type Embedder, similarity } from "@/lib/engine/models/embeddings/embedder";
import { ModelError } from "@/lib/engine/models/errors";

type PassageFinder = (call: Call, turns: number[], signal?: AbortSignal) => Promise<Passage[]>;

const SHOWN_WHOLE = 10;
const PER_TURN = { byWords: 5, byMeaning: 3, fromTurnBefore: 2 };
/** Embedding more would hold up the first verdict. Of the documents past this, only matches by words are embedded. */
const EMBEDDED_WHOLE = 1_000;
const SHORTLIST = 40;
/** Unrelated texts score below this. */
const MIN_SIMILARITY = 0.15;
const MAX_QUERY = 6_000;

function smallestDocuments({ documents }: Knowledge): Passage[] {
  return documents
    .map(({ passages }) => passages)
    .sort((a, b) => a.length - b.length)
    .reduce((kept, passages) => (kept.length + passages.length <= EMBEDDED_WHOLE ? kept.concat(passages) : kept), []);
}

/** Finds what bears on some turns: by their words and, while `embedder` works, by their meaning. */
export function passageFinder(knowledge: Knowledge, embedder?: Embedder): PassageFinder {
  const all = knowledge.documents.flatMap(({ passages }) => passages);
  const embedded = smallestDocuments(knowledge);
  const vectors = new Map<Passage, Promise<Float32Array>>();
  let isAvailable = true;

  async function nearest(using: Embedder, query: string, signal?: AbortSignal): Promise<Passage[]> {
    const embed = async (text: string): Promise<Float32Array> => required((await using.embed([text]))[0], "a vector");
    const asked = await embed(query);
    const scored: { passage: Passage; score: number }[] = [];
    for (const passage of new Set([...embedded, ...knowledge.search(query, SHORTLIST)])) {
      signal?.throwIfAborted();
      const vector = vectors.get(passage) ?? embed(passage.text);
      vectors.set(passage, vector);
      scored.push({ passage, score: similarity(asked, await vector) });
    }
    return scored
      .filter(({ score }) => score >= MIN_SIMILARITY)
      .sort((a, b) => b.score - a.score)
      .slice(0, PER_TURN.byMeaning)
      .map(({ passage }) => passage);
  }

  async function byMeaning(query: string, signal?: AbortSignal): Promise<Passage[]> {
    try {
      return embedder && isAvailable ? await nearest(embedder, query, signal) : [];
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // For good, so that the live version and a candidate are judged on the same passages.
      isAvailable = false;
      return [];
    }
  }

  return async (call, turns, signal) => {
    if (all.length <= SHOWN_WHOLE) return all;
    const found: Passage[] = [];
    for (const at of turns) {
      const [before, turn] = [call.turns[at - 1], call.turns[at]];
      const query = `${turn?.caller ?? ""} ${turn?.reply}`.slice(0, MAX_QUERY);
      found.push(
        ...knowledge.search(query, PER_TURN.byWords),
        ...(await byMeaning(query, signal)),
        // "Is that covered?" has its subject in the turn before.
        ...knowledge.search((before?.caller ?? "").slice(0, MAX_QUERY), PER_TURN.fromTurnBefore),
      );
    }
    return [...new Set(found)];
  };
}
