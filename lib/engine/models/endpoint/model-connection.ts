import { setTimeout as sleep } from "node:timers/promises";
import type { ChatReply } from "@/lib/engine/models/chat-model";
import { ModelError, type ModelFault, type Obstacle } from "@/lib/engine/models/errors";
import { CURES, type CureName, cureFor } from "./cures";
import type { Meter } from "./meter";
import type { Problem } from "./problem";
import { PromptCheck } from "./prompt-check";
import { type RequestBody, shortest } from "./quirks";
import type { Attempt } from "./read-reply";
import type { Throttle } from "./throttle";
import type { Transport } from "./transport";

const RETRIES = 3;
const FIRST_WAIT_MS = 200;
const FAILURES_BEFORE_DOUBT = 3;
/** Gemini gives no more replies to one request than this. */
const A_FEW_REPLIES = 8;

export type Line = {
  transport: Transport;
  meter: Meter;
  throttle: Throttle;
  /** Stops every model at the endpoint, as they share a key and its credit. */
  account: AbortController;
  /** Its server is not known to refuse a request that it cannot hand on whole. */
  mayCut: boolean;
  /** What to tell the person to check. */
  advice: Partial<Record<Obstacle | "neverAnswered", string>>;
};

type Cause = Pick<Problem, "cause" | "obstacle"> & { kind?: Problem["kind"] };

/** One model at one endpoint: retries, the parameters that it refuses, and whether it is worth asking at all. */
export class ModelConnection {
  private readonly cures = new Set<string>();
  private readonly stopped = new AbortController();
  private readonly prompts = new PromptCheck((body, signal) => this.sendAcceptably(body, signal));
  private failuresInARow = 0;
  /** The most replies that one request has brought, and the most that it is worth asking for. */
  private readonly replies = { given: 1, most: Infinity };
  private knownGood: RequestBody | undefined;
  private healthCheck: Promise<void> | undefined;

  constructor(
    private readonly name: string,
    private readonly line: Line,
  ) {}

  async ask(body: RequestBody, cancel?: AbortSignal): Promise<ChatReply> {
    const signal = this.signalWith(cancel);
    const attempt = await this.sendForSeveral(body, signal);
    if (this.line.mayCut && !("problem" in attempt)) await this.requireWhole(body, attempt, signal);
    if ("reply" in attempt) return attempt.reply;
    if ("unusable" in attempt) throw this.error("request", { cause: attempt.unusable, obstacle: attempt.obstacle });
    if (this.failuresInARow >= FAILURES_BEFORE_DOUBT) {
      this.healthCheck ??= this.checkHealth(body).finally(() => {
        this.healthCheck = undefined;
      });
      await this.healthCheck;
    }
    signal.throwIfAborted();
    throw this.error("request", attempt.problem);
  }

  /** Fails every request, in flight, queued or yet to come. */
  stop(fault: ModelFault, why: Cause): void {
    const isAccount = why.obstacle === "no_credit" || why.obstacle === "key_refused";
    (isAccount ? this.line.account : this.stopped).abort(this.error(fault, why));
  }

  /** An answer to part of a request says nothing about the whole, and neither would any later one. */
  private async requireWhole(body: RequestBody, answer: Attempt, signal: AbortSignal): Promise<void> {
    const problem = await this.prompts.problemWith(body, answer, signal);
    if (problem?.kind === "settings") this.stop("settings", problem);
    if (!problem) return;
    signal.throwIfAborted();
    throw this.error("request", problem);
  }

  private signalWith(cancel?: AbortSignal): AbortSignal {
    return AbortSignal.any([...(cancel ? [cancel] : []), this.line.account.signal, this.stopped.signal]);
  }

  /** A run of failures may be one bad prompt asked many times. Only a request that should work can tell. */
  private async checkHealth(failed: RequestBody): Promise<void> {
    const attempt = await this.sendWithRetries(this.knownGood ?? shortest(failed), this.signalWith());
    if ("problem" in attempt && this.failuresInARow > FAILURES_BEFORE_DOUBT) this.stop("outage", attempt.problem);
  }

  /** Servers refuse `n` in all manner of words and statuses, so only a request for fewer can show that it was the cause. */
  private async sendForSeveral(body: RequestBody, signal: AbortSignal): Promise<Attempt> {
    const { replies } = this;
    const n = Math.min(body.n ?? 1, replies.most);
    const attempt = await this.sendWithRetries({ ...body, n: n > 1 ? n : undefined }, signal);
    if ("reply" in attempt) replies.given = Math.max(replies.given, 1 + (attempt.reply.others?.length ?? 0));
    const isDown =
      "problem" in attempt && attempt.problem.kind === "passing" && attempt.problem.obstacle === "unreachable";
    if (!("problem" in attempt) || isDown || n <= replies.given) return attempt;
    const fewer = Math.max(n > A_FEW_REPLIES ? A_FEW_REPLIES : 1, replies.given);
    const again = await this.sendForSeveral({ ...body, n: fewer }, signal);
    if (!("problem" in again)) replies.most = Math.min(replies.most, fewer);
    return again;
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
      const { kind, waitMs } = attempt.problem;
      if (kind === "settings") this.stop("settings", attempt.problem);
      // The throttle has already waited for as long as a rate limit can take to clear.
      if (kind === "spent" || kind === "rate_limit") this.stop("outage", attempt.problem);
      signal.throwIfAborted();
      if (kind !== "passing" || retry === RETRIES) return attempt;
      const backoff = FIRST_WAIT_MS * 2 ** retry * (0.75 + Math.random() / 2);
      await sleep(waitMs ?? backoff, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  private async sendAcceptably(body: RequestBody, signal: AbortSignal): Promise<Attempt> {
    const { throttle, transport, meter } = this.line;
    const tried = new Set<CureName>();
    for (;;) {
      const sent = Object.entries(CURES).reduce(
        (next, [name, cure]) => (this.cures.has(name) ? cure(next) : next),
        body,
      );
      const attempt = await throttle.send(() => transport.send(sent, meter, signal), signal);
      const cure = "problem" in attempt ? cureFor(attempt.problem, sent) : null;
      if (!cure || tried.has(cure)) return attempt;
      tried.add(cure);
      this.cures.add(cure);
    }
  }

  private error(fault: ModelFault, { cause, obstacle, kind }: Cause): ModelError {
    const { advice, transport } = this.line;
    const isTurnedAway = !this.knownGood && (kind === "refused" || kind === "settings");
    const hints = [obstacle && advice[obstacle], isTurnedAway && advice.neverAnswered].filter(Boolean);
    const message = [`The model ${this.name} at ${transport.address} ${cause}`, ...hints].join(" ");
    return new ModelError(fault, message, { obstacle });
  }
}
