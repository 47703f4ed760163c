import { LRUCache } from "lru-cache";
import { Denial } from "@/lib/base/refusal";

const KEYS_KEPT = 50_000;

type Rate = { count: number; minutes: number };

/** Counts one more for the key, or refuses. The function that it answers with takes that one back. */
export type RateLimit = (key: string) => () => void;

/** Counts in this process's memory, in windows that start with a key's first request. */
export function rateLimit({ count, minutes }: Rate, what: string): RateLimit {
  const windows = new LRUCache<string, { used: number; endsAt: number }>({ max: KEYS_KEPT });
  return (key) => {
    const now = Date.now();
    const kept = windows.get(key);
    const window = kept && kept.endsAt > now ? kept : { used: 0, endsAt: now + minutes * 60_000 };
    windows.set(key, window);
    if (window.used >= count) {
      const seconds = Math.ceil((window.endsAt - now) / 1000);
      const wait = seconds > 60 ? `${Math.ceil(seconds / 60)} minutes` : "a minute";
      throw new Denial(429, `Too many ${what}. Try again in ${wait}.`, { "Retry-After": String(seconds) });
    }
    window.used += 1;
    return () => {
      window.used -= 1;
    };
  };
}
