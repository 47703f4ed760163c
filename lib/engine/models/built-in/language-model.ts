/** The likeliest next tokens and their probabilities. */
export type Odds = ReadonlyMap<number, number>;

/** A model at the level of tokens. It takes one call of `next` at a time. */
export interface LanguageModel {
  readonly contextSize: number;
  tokenize(text: string, specialTokens: boolean): number[];
  detokenize(tokens: number[]): string;
  endsTurn(token: number): boolean;
  next(tokens: number[], signal?: AbortSignal): Promise<Odds>;
  close(): Promise<void>;
}
