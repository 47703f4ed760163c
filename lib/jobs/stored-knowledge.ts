import { LRUCache } from "lru-cache";
import type { Knowledge } from "@/lib/knowledge/knowledge";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import type { Queries } from "@/lib/store/database";
import { type DocumentVersion, filesOf, keyOf } from "@/lib/store/documents";

const recent = new LRUCache<string, Promise<Knowledge>>({
  max: 8,
  ttl: 600_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Reads stored documents, once for all the checks and pages that ask for the same ones. */
export function knowledgeOf(db: Queries, documents: DocumentVersion[]): Promise<Knowledge> {
  const key = keyOf(documents);
  const known = recent.get(key);
  if (known) return known;
  const reading = filesOf(db, documents).then(readKnowledge);
  recent.set(key, reading);
  reading.catch(() => recent.delete(key));
  return reading;
}
