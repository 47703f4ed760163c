import { z } from "zod";
import type { QaResult } from "./call";

const text = z.string().nullable().catch(null);

/** A QA node's prompt decides what a tag is. Dograh's own asks for a tag with a reason. */
const tagSchema = z.union([z.string(), z.object({ tag: z.string(), reason: text })]);

const resultSchema = z.object({
  node_name: text,
  tags: z.array(tagSchema.nullable().catch(null)).catch([]),
  score: z.number().nullable().catch(null),
  overall_sentiment: text,
  summary: text,
});

/** What Dograh's QA nodes wrote on a run, without their raw replies and whatever else annotates it. */
export const annotationsSchema = z
  .record(
    z.string(),
    z
      .object({ node_results: z.record(z.string(), resultSchema) })
      .optional()
      .catch(undefined),
  )
  .transform((all) => Object.fromEntries(Object.entries(all).filter(([, each]) => each)))
  .catch({});

export function qaIn(annotations: z.infer<typeof annotationsSchema>): QaResult[] {
  return Object.values(annotations)
    .flatMap((each) => Object.values(each?.node_results ?? {}))
    .map(({ node_name, tags, score, overall_sentiment, summary }) => ({
      node: node_name === "whole_call" ? null : node_name,
      tags: tags.flatMap((tag) => (typeof tag === "string" ? { tag, reason: null } : (tag ?? []))),
      score,
      sentiment: overall_sentiment,
      summary,
    }))
    .filter(({ tags, score, summary }) => tags.length > 0 || score !== null || summary);
}
