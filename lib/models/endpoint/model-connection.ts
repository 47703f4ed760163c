import { setTimeout as sleep } from "node:timers/promises";
import type { ChatReply } from "../chat-model";
import { ModelError, type ModelFault } from "../errors";
import type { Problem } from "./problem";
import { CURES, type CureName, cureFor, type RequestBody } from "./quirks";
import type { Attempt } from "./read-reply";
import type { Transport } from "./transport";

const RETRIES = 3;
const FIRST_WAIT_MS: Partial<Record<Problem["kind"], number>> = { passing: 200, rate_limit: 1000 };
const FAILURES_BEFORE_DOUBT = 3;

/** One model at one endpoint: retries, the parameters that it refuses, and whether it is worth asking at all. */
export class ModelConnection {
  private readonly cures = new Set<string>();
  private readonly stopped = new AbortController();
  private failuresInARow = 0;
  private knownGood: RequestBody | undefined;
  private healthCheck: Promise<void> | undefined;

  constructor(
    private readonly name: string,
    private readonly transport: Transport,
  ) {}

  async ask(body: RequestBody, cancel?: AbortSignal): Promise<ChatReply> {
    const signal = AbortSignal.any([...(cancel ? [cancel] : []), this.stopped.signal]);
    const attempt = await this.sendWithRetries(body, signal);
    if ("reply" in attempt) return attempt.reply;
    if ("unusable" in attempt) throw this.error("request", attempt.unusable);
    if (this.failuresInARow >= FAILURES_BEFORE_DOUBT) {
      this.healthCheck ??= this.checkHealth(body).finally(() => {
        this.healthCheck = undefined;
      });
      await this.healthCheck;
    }
    signal.throwIfAborted();
    throw this.error("request", attempt.problem.cause);
  }

  /** Fails every request, in flight, queued or yet to come. */
  stop(fault: ModelFault, cause: string): void {
    this.stopped.abort(this.error(fault, cause));
  }

  /** A run of failures may be one bad prompt asked many times. Only a request that should work can tell. */
  private async checkHealth(failed: RequestBody): Promise<void> {
    const simplest: RequestBody = { ...failed, tools: undefined, messages: [{ role: "user", content: "Say OK." }] };
    const attempt = await this.sendWithRetries(this.knownGood ?? simplest, this.stopped.signal);
    if ("problem" in attempt && this.failuresInARow > FAILURES_BEFORE_DOUBT) this.stop("outage", attempt.problem.cause);
  }

  private async sendWithRetries(body: RequestBody, signal: AbortSignal): Promise<Attempt> {
    for (let retry = 0; ; retry++) {
      const attempt = await this.sendAcceptably(body, signal);
      if (!("problem" in attempt)) {
        this.failuresInARow = 0;
        this.knownGood = body;
        return attempt;
      }
      this.failuresInARow += 1;
      const { kind, cause, waitMs } = attempt.problem;
      if (kind === "spent" || kind === "settings") this.stop(kind === "spent" ? "outage" : "settings", cause);
      signal.throwIfAborted();
      const firstWait = FIRST_WAIT_MS[kind];
      if (firstWait === undefined || retry === RETRIES) return attempt;
      const backoff = firstWait * 2 ** retry * (0.75 + Math.random() / 2);
      await sleep(waitMs ?? backoff, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  private async sendAcceptably(body: RequestBody, signal: AbortSignal): Promise<Attempt> {
    const tried = new Set<CureName>();
    for (;;) {
      const sent = Object.entries(CURES).reduce(
        (next, [name, cure]) => (this.cures.has(name) ? cure(next) : next),
        body,
      );
      const attempt = await this.transport.send(sent, signal);
      const cure = "problem" in attempt ? cureFor(attempt.problem, sent) : null;
      if (!cure || tried.has(cure)) return attempt;
      tried.add(cure);
      this.cures.add(cure);
    }
  }

  private error(fault: ModelFault, cause: string): ModelError {
    return new ModelError(fault, `The model ${this.name} at ${this.transport.address} ${cause}`);
  }
}
