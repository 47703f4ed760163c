/** Keeps what `work` gives, for all who ask with the same key. A failure is not kept. */
export function once<T>(known: Map<string, Promise<T>>, key: string, work: () => Promise<T>): Promise<T> {
  const kept = known.get(key);
  if (kept) return kept;
  const working = work();
  known.set(key, working);
  working.catch(() => known.delete(key));
  return working;
}
