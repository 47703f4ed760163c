import { Budget } from "./budget";
import { openBuiltInModel } from "./built-in/built-in-model";
import type { ChatModel, OnProgress } from "./chat-model";
import type { JudgeModel } from "./claim-model";
import { openEndpointModels } from "./endpoint/endpoint-models";
import type { SharedPauses } from "./endpoint/throttle";
import { priceOf } from "./price-of";
import type { Price } from "./prices";
import { type ModelSettings, type Role, usesEndpoint } from "./settings";
import type { Spend } from "./spend";

export type { ModelProgress } from "./chat-model";

export type Models = {
  agent: ChatModel;
  /** Null with no endpoint, unless the built-in model was chosen to judge. */
  judge: JudgeModel | null;
  /** Null with the built-in model, which is too weak to write patches. */
  proposer: ChatModel | null;
  /** Every request sent so far, retries included. */
  readonly requests: number;
  /** What these models have used since they were opened. */
  readonly spend: Spend;
  /** Null when it is not known. */
  priceOf(role: Role): Price | null;
  close(): Promise<void>;
};

/**
 * Nothing is downloaded, loaded or contacted until the first request. An outage lasts as long as these models do,
 * so open them afresh for each job. With no `budget`, the default caps hold, and `maxRequests` replaces one of them.
 */
export function openModels(
  settings: ModelSettings,
  options: { budget?: Budget; maxRequests?: number; pauses?: SharedPauses; onProgress?: OnProgress } = {},
): Models {
  const uncapped = options.budget && { requests: Infinity, tokens: Infinity, cost: Infinity };
  const budget = new Budget({ caps: uncapped ?? { requests: options.maxRequests }, within: options.budget });
  const builtIn = openBuiltInModel(settings, budget, options.onProgress ?? (() => {}));
  const endpoint = usesEndpoint(settings) ? openEndpointModels(settings, budget, options) : null;
  return {
    agent: endpoint?.agent ?? builtIn.agent,
    judge: settings.builtInJudge ? builtIn.judge : (endpoint?.judge ?? null),
    proposer: endpoint?.proposer ?? null,
    async close(): Promise<void> {
      await Promise.all([builtIn.close(), endpoint?.close()]);
    },
    get requests(): number {
      return budget.spent.requests;
    },
    get spend(): Spend {
      return budget.spent;
    },
    priceOf: (role) => priceOf(settings, role),
  };
}
