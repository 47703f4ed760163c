import { createHash } from "node:crypto";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { LRUCache } from "lru-cache";
import type { FakeRequest } from "@/test/fakes/openai";

const BLOCK = 128;
const LEAST_CACHED = 1_024;

const encoded = new LRUCache<string, number[]>({ max: 5_000, memoMethod: (text) => encode(text) });

export function countTokens(text: string): number {
  return encoded.memo(text).length;
}

/**
 * OpenAI's published rule at its best: the longest start that an answered request shared, from 1,024 tokens and in steps
 * of 128. A real cache also evicts, and spreads a busy key over several machines.
 */
export class PromptCache {
  private readonly known = new Set<string>();

  /** The provider's own framing of functions and messages is not public, so their JSON and roles stand in for it. */
  read({ tools, messages, prompt_cache_key }: FakeRequest): { input: number; cached: number; keep(): void } {
    const parts = messages.flatMap((each) => [
      each.role,
      "content" in each ? each.content : JSON.stringify(each.tool_calls),
    ]);
    const tokens = Uint32Array.from([JSON.stringify(tools ?? []), ...parts].flatMap((part) => encoded.memo(part)));
    const hash = createHash("sha1").update(String(prompt_cache_key));
    const starts = Array.from({ length: Math.floor(tokens.length / BLOCK) }, (_, block) =>
      hash
        .update(tokens.subarray(block * BLOCK, (block + 1) * BLOCK))
        .copy()
        .digest("base64"),
    );
    const shared = BLOCK * (starts.findLastIndex((start) => this.known.has(start)) + 1);
    const keep = (): void => {
      for (const start of starts) this.known.add(start);
    };
    return { input: tokens.length, cached: shared >= LEAST_CACHED ? shared : 0, keep };
  }
}
