import type { Budget } from "@/lib/engine/models/budget";
import type { ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import { costOfEstimate, guessTokens, spendOn } from "@/lib/engine/models/cost";
import type { Price } from "@/lib/engine/models/prices";
import { combineSpend, NO_SPEND, type Spend } from "@/lib/engine/models/spend";
import type { Usage } from "./read-usage";

const LIKELY_REPLY_TOKENS = 300;

type Settle = (usage: Usage | "none" | undefined, reply: ChatReply | undefined) => void;

/** Charges one model's requests to the budget. */
export class Meter {
  private largest = NO_SPEND;

  constructor(
    private readonly budget: Budget,
    private readonly price: Price | null,
  ) {}

  /** A request's size is known only afterwards, so it holds at least as much as the largest so far took. */
  async reserve(request: ChatRequest): Promise<Settle> {
    const outputTokens = LIKELY_REPLY_TOKENS * (request.n ?? 1);
    const likely = spendOn({ ...guessTokens(request), outputTokens }, this.price);
    const settle = await this.budget.reserve(combineSpend(likely, this.largest, Math.max));
    return (usage, reply) => {
      const ended = usage
        ? this.spendOf(usage)
        : costOfEstimate({ ...guessTokens(request, reply), requests: 1 }, this.price);
      this.largest = combineSpend(this.largest, ended, Math.max);
      settle(ended);
    };
  }

  private spendOf(usage: Usage | "none"): Spend {
    if (usage === "none") return { ...NO_SPEND, requests: 1 };
    const spend = spendOn(usage, this.price);
    return usage.cost === undefined ? spend : { ...spend, cost: usage.cost, unpricedRequests: 0 };
  }
}
