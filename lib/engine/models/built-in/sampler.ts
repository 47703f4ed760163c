import { required } from "@/lib/base/invariant";
import { ModelError } from "@/lib/engine/models/errors";
import { chatMlTokens, type Prompt } from "./chat-ml";
import type { LanguageModel } from "./language-model";

const LONGEST_REPLY = 256;

export type Sampling = { temperature: number; random: () => number; signal: AbortSignal };

/** Draws text from a model, for one request. */
export class Sampler {
  constructor(
    private readonly model: LanguageModel,
    private readonly sampling: Sampling,
  ) {}

  /** Writes until the model ends its turn, or `stopsBefore` the next piece of text. */
  async write(prompt: Prompt, stopsBefore: (written: string, next: string) => boolean): Promise<string> {
    const context = this.tokensOf(prompt);
    const reply: number[] = [];
    let written = "";
    while (reply.length < LONGEST_REPLY) {
      const token = required(await this.draw([...context, ...reply], () => true), "a next token");
      if (this.model.endsTurn(token)) return written;
      reply.push(token);
      const longer = this.model.detokenize(reply);
      if (stopsBefore(written, longer.slice(written.length))) return written;
      written = longer;
    }
    throw new ModelError("request", `The built-in model was cut off after ${LONGEST_REPLY} tokens.`);
  }

  /** Lets the model write only one of `endings`, and gives its index. Null when it finds them all unlikely. */
  async choose(prompt: Prompt, endings: string[]): Promise<number | null> {
    const context = this.tokensOf(prompt);
    let open = endings.map((ending, index) => ({ index, tokens: this.model.tokenize(ending, false) }));
    for (let at = 0; open.length > 1; at++) {
      const allowed = new Set(open.map(({ tokens }) => tokens[at]));
      const token = await this.draw(context, (next) => allowed.has(next));
      if (token === undefined) return null;
      context.push(token);
      open = open.filter(({ tokens }) => tokens[at] === token);
    }
    return open[0]?.index ?? null;
  }

  /** Tells how likely the model is to go on with any of some words, going by their first tokens. */
  async chances(prompt: Prompt): Promise<(...words: string[]) => number> {
    const odds = await this.model.next(this.tokensOf(prompt), this.sampling.signal);
    return (...words) =>
      words.reduce((sum, word) => sum + (odds.get(this.model.tokenize(word, false)[0] ?? -1) ?? 0), 0);
  }

  private tokensOf(prompt: Prompt): number[] {
    const tokens = chatMlTokens(prompt, this.model.tokenize);
    const room = this.model.contextSize - LONGEST_REPLY;
    if (tokens.length <= room) return tokens;
    throw new ModelError(
      "request",
      `The prompt has ${tokens.length} tokens, and the built-in model takes ${room}. Set OPENAI_BASE_URL to use a larger model.`,
    );
  }

  private async draw(tokens: number[], allowed: (token: number) => boolean): Promise<number | undefined> {
    const { temperature, random, signal } = this.sampling;
    signal.throwIfAborted();
    const odds = [...(await this.model.next(tokens, signal))].filter(([token, chance]) => chance > 0 && allowed(token));
    const best = Math.max(...odds.map(([, chance]) => chance));
    const weights = odds.map(([, chance]) => (chance / best) ** (1 / Math.max(temperature, 0.001)));
    let left = random() * weights.reduce((sum, weight) => sum + weight, 0);
    const drawn = weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
    return odds.at(drawn)?.[0];
  }
}
