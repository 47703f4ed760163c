import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { LONGEST_WAIT_MS } from "./problem";
import type { Attempt } from "./read-reply";

const FIRST_WAIT_MS = 500;
/** For this many pauses in a row, the wait that the endpoint asks for is believed, however short. */
const TRUSTED_PAUSES = 3;
/** Slow, since each refused request counts towards the cap on requests. */
const REGROWTH = 0.2;

/** A rate limit pauses every request to a model, and halves how many are in flight. Successes win them back. */
export class Throttle {
  private readonly limit: LimitFunction;
  private window: number;
  private resumeAt = 0;
  private pauses = 0;
  private streak: { since: number; pauses: number } | undefined;

  constructor(
    private readonly concurrency: number,
    private readonly patienceMs: number,
  ) {
    this.window = concurrency;
    this.limit = pLimit(concurrency);
  }

  /** Sends until the limit clears. It gives back a rate limit only when nothing got through for all its patience. */
  async send(sendOnce: () => Promise<Attempt>, signal: AbortSignal): Promise<Attempt> {
    for (;;) {
      const attempt = await this.limit(() => this.sendInTurn(sendOnce, signal));
      const hasLasted = this.streak !== undefined && Date.now() - this.streak.since >= this.patienceMs;
      if (!isLimited(attempt) || hasLasted) return attempt;
    }
  }

  private async sendInTurn(sendOnce: () => Promise<Attempt>, signal: AbortSignal): Promise<Attempt> {
    while (Date.now() < this.resumeAt) {
      await sleep(this.resumeAt - Date.now(), undefined, { signal }).catch(() => signal.throwIfAborted());
    }
    const pausesBefore = this.pauses;
    const attempt = await sendOnce();
    if (!("problem" in attempt)) this.speedUp();
    // Requests that were in flight together ran into one limit, not several.
    else if (isLimited(attempt) && pausesBefore === this.pauses) this.pause(attempt.problem.waitMs);
    return attempt;
  }

  private pause(askedMs = FIRST_WAIT_MS): void {
    this.streak ??= { since: Date.now(), pauses: 0 };
    const doubted = this.streak.pauses - TRUSTED_PAUSES;
    const backoff = doubted < 0 ? 0 : FIRST_WAIT_MS * 2 ** doubted * (0.75 + Math.random() / 2);
    this.resumeAt = Date.now() + Math.max(askedMs, Math.min(backoff, LONGEST_WAIT_MS));
    this.streak.pauses += 1;
    this.pauses += 1;
    this.resize(this.window / 2);
  }

  private speedUp(): void {
    this.streak = undefined;
    this.resize(this.window + REGROWTH / this.window);
  }

  private resize(window: number): void {
    this.window = Math.min(Math.max(window, 1), this.concurrency);
    this.limit.concurrency = Math.floor(this.window);
  }
}

function isLimited(attempt: Attempt): boolean {
  return "problem" in attempt && attempt.problem.kind === "rate_limit";
}
