import pLimit from "p-limit";
import { guessTokens } from "@/lib/engine/models/cost";
import type { Problem } from "./problem";
import { type RequestBody, shortest } from "./quirks";
import type { Attempt } from "./read-reply";

/** One token in every common vocabulary. */
const FILLER = " the";
const LEAST_PADDING = 32;
const USUAL_PADDING = 1_500;
/** Requests of one length in bytes differ in tokens. */
const MARGIN = 1.2;

const CUTS_PROMPTS =
  "Its server cuts a prompt that is too long without saying so. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH).";
const DROPS_FUNCTIONS =
  "is not shown the agent's functions: its server drops them without saying so. Use a chat template that offers functions (for llama-server, with --jinja).";

type Send = (body: RequestBody, signal: AbortSignal) => Promise<Attempt>;

/** The tokens that the server read of a prompt, or why it did not say. */
type Reading = number | Problem;

/**
 * Whether a server hands its model all of a request. It never says, but what it leaves out is missing from its count of
 * tokens: add to a prompt, and the count must grow. Counts are compared only with each other, so no tokenizer misleads.
 */
export class PromptCheck {
  private readonly oneAtATime = pLimit(1);
  private showsFunctions = false;
  /** Requests up to this size, as guessed here and as counted there, are known to be read whole. */
  private whole = { guessed: 0, counted: 0 };
  private mostPadding = Infinity;

  constructor(private readonly send: Send) {}

  /** Why the answer to `body` cannot be taken. A `settings` problem is proven; any other means that it is not known. */
  async problemWith(body: RequestBody, answer: Attempt, signal: AbortSignal): Promise<Problem | undefined> {
    const { counted } = answer;
    if (counted === undefined) return undefined;
    const reply = "reply" in answer ? answer.reply : undefined;
    // Small models ignore functions that they were shown, so only a call is proof.
    this.showsFunctions ||= Boolean(reply?.calls.length);
    // Some servers count the prompt once for each reply.
    const once = reply?.others ? undefined : counted;
    return this.oneAtATime(
      async () => (await this.checkFunctions(body, counted, signal)) ?? this.checkLength(body, once, signal),
    );
  }

  private async checkFunctions(body: RequestBody, counted: number, signal: AbortSignal): Promise<Problem | undefined> {
    if (this.showsFunctions || !body.tools) return undefined;
    const without = await this.read(shortest(body), signal);
    const offered = await this.read({ ...shortest(body), tools: body.tools }, signal);
    const failed = [without, offered].find((reading) => typeof reading !== "number");
    if (failed && failed.kind !== "refused") return failed;
    // A server that gives one count for every prompt is not counting.
    if (offered === without && counted !== without) {
      return { kind: "settings", obstacle: "no_functions", cause: DROPS_FUNCTIONS, body: "" };
    }
    this.showsFunctions = true;
    return undefined;
  }

  /** Much padding vouches for many longer requests. Where that does not fit, less shows whether this one did. */
  private async checkLength(
    body: RequestBody,
    known: number | undefined,
    signal: AbortSignal,
  ): Promise<Problem | undefined> {
    const guessed = guessTokens(body).inputTokens;
    if (guessed <= this.whole.guessed && (known ?? 0) <= this.whole.counted) return undefined;
    const counted = known ?? (await this.read(body, signal));
    if (typeof counted !== "number") return counted.kind === "refused" ? this.trustAll() : counted;
    for (;;) {
      const padding = Math.min(Math.max(counted, USUAL_PADDING), this.mostPadding);
      const grown = await this.read(padded(body, padding), signal);
      if (typeof grown !== "number" && grown.kind === "refused") return this.trustAll();
      if (typeof grown === "number" && grown - counted >= padding / 2) {
        return this.trust(guessed * Math.max(grown / counted / MARGIN, 1), grown);
      }
      if (padding > LEAST_PADDING) this.mostPadding = Math.max(Math.floor(padding / 4), LEAST_PADDING);
      else if (typeof grown !== "number") return grown;
      // Any change shows that the padding's place was read, and that only the padding did not fit.
      else return grown === counted ? this.cutAt(body, counted, signal) : this.trust(guessed, counted);
    }
  }

  private async cutAt(body: RequestBody, counted: number, signal: AbortSignal): Promise<Problem | undefined> {
    const least = await this.read(shortest(body), signal);
    if (typeof least !== "number") return least;
    if (least === counted) return this.trustAll();
    const cause = `was given only ${counted} tokens of a longer prompt. ${CUTS_PROMPTS}`;
    return { kind: "settings", obstacle: "prompt_cut", cause, body: "" };
  }

  private trust(guessed: number, counted: number): undefined {
    this.whole = { guessed: Math.max(guessed, this.whole.guessed), counted: Math.max(counted, this.whole.counted) };
  }

  /** For a server that refuses what it cannot read, or whose counts can show nothing. */
  private trustAll(): undefined {
    this.trust(Infinity, Infinity);
  }

  private async read(body: RequestBody, signal: AbortSignal): Promise<Reading> {
    const attempt = await this.send({ ...body, n: undefined, max_tokens: 1 }, signal);
    const uncounted: Problem = { kind: "passing", cause: "did not say how much of the prompt it read.", body: "" };
    return attempt.counted ?? ("problem" in attempt ? attempt.problem : uncounted);
  }
}

/** Servers drop the oldest messages first, or cut the whole to a length. Either way, padding here is then not counted. */
function padded(body: RequestBody, tokens: number): RequestBody {
  const at = Math.max(
    body.messages.findIndex(({ role }) => role === "user"),
    0,
  );
  const messages = body.messages.map((message, index) =>
    index === at && "content" in message ? { ...message, content: message.content + FILLER.repeat(tokens) } : message,
  );
  return { ...body, messages };
}
