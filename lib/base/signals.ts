import { setTimeout } from "node:timers/promises";

/** Aborts with `cancel`, or with a `TimeoutError` once the time is up. */
export function timeLimit(ms: number, cancel?: AbortSignal): AbortSignal {
  const deadline = AbortSignal.timeout(ms);
  // Node 20 collects a time-out that only `any` refers to, which then never fires. A listener keeps it.
  deadline.addEventListener("abort", () => {});
  return AbortSignal.any(cancel ? [cancel, deadline] : [deadline]);
}

/** Node 20 remembers every signal that `any` derives from another, so one that lasts is handed on as a brief copy. */
export async function withOwnSignal<Value>(
  lasting: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const own = new AbortController();
  const forward = (): void => own.abort(lasting.reason);
  if (lasting.aborted) forward();
  lasting.addEventListener("abort", forward);
  try {
    return await work(own.signal);
  } finally {
    lasting.removeEventListener("abort", forward);
  }
}

/** Waits, and answers false if the signal cut that short. */
export function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return setTimeout(ms, true, { signal }).catch(() => false);
}
