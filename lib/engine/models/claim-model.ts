import type { ChatModel } from "./chat-model";

export type ClaimQuestion = { passage: string; claim: string };

/** How likely each reading is. What is missing from 1 went to replies that were none of them. */
export type ClaimOdds = { agrees: number; contradicts: number; unrelated: number };

/** A model that can hold one claim against one passage, and cannot judge a call. */
export interface ClaimModel {
  readonly name: string;
  readonly concurrency: number;
  /** Rejects with `ModelError` or `BudgetError`, or with the signal's reason. */
  weigh(question: ClaimQuestion, signal?: AbortSignal): Promise<ClaimOdds>;
}

export type JudgeModel = ChatModel | ClaimModel;

export const readsCalls = (model: JudgeModel | null): model is ChatModel => model !== null && "complete" in model;
