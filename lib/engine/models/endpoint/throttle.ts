import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { LONGEST_WAIT_MS } from "./problem";
import type { Attempt } from "./read-reply";

const FIRST_WAIT_MS = 500;
/** For this many pauses in a row, the wait that the endpoint asks for is believed, however short. */
const TRUSTED_PAUSES = 3;
/** Slow, since each refused request counts towards the cap on requests. */
const REGROWTH = 0.2;

/** Where all who ask one model learn of its rate limit. Times are in milliseconds since 1970. */
export type SharedPauses = {
  resumeAt(model: string): Promise<number>;
  pauseUntil(model: string, time: number): Promise<void>;
};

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
    private readonly model: string,
    private readonly shared?: SharedPauses,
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
    while (await this.isPaused()) {
      await sleep(Math.max(this.resumeAt - Date.now(), 0), undefined, { signal }).catch(() => signal.throwIfAborted());
    }
    const pausesBefore = this.pauses;
    const attempt = await sendOnce();
    if (!("problem" in attempt)) this.speedUp();
    // Requests that were in flight together ran into one limit, not several.
    else if (isLimited(attempt) && pausesBefore === this.pauses) await this.pause(attempt.problem.waitMs);
    return attempt;
  }

  /** The provider enforces its limit itself, so a pause that cannot be read or shared costs only a refused request. */
  private async isPaused(): Promise<boolean> {
    const theirs = (await this.shared?.resumeAt(this.model).catch(() => 0)) ?? 0;
    if (theirs > Math.max(this.resumeAt, Date.now())) {
      this.resumeAt = theirs;
      this.resize(this.window / 2);
    }
    return Date.now() < this.resumeAt;
  }

  private async pause(askedMs = FIRST_WAIT_MS): Promise<void> {
    this.streak ??= { since: Date.now(), pauses: 0 };
    const doubted = this.streak.pauses - TRUSTED_PAUSES;
    const backoff = doubted < 0 ? 0 : FIRST_WAIT_MS * 2 ** doubted * (0.75 + Math.random() / 2);
    const waitMs = Math.max(askedMs, Math.min(backoff, LONGEST_WAIT_MS));
    this.resumeAt = Math.max(this.resumeAt, Math.ceil(Date.now() + waitMs));
    this.streak.pauses += 1;
    this.pauses += 1;
    this.resize(this.window / 2);
    await this.shared?.pauseUntil(this.model, this.resumeAt).catch(() => {});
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
