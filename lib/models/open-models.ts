import { Budget } from "./budget";
import { openBuiltInModel } from "./built-in/built-in-model";
import type { ChatModel } from "./chat-model";
import { openEndpointModels } from "./endpoint/endpoint-models";
import type { OnProgress } from "./progress";
import { type ModelSettings, usesEndpoint } from "./settings";

export type { ModelProgress } from "./progress";

export type Models = {
  agent: ChatModel;
  /** Null with the built-in model, which is too weak to judge or to write patches. */
  judge: ChatModel | null;
  proposer: ChatModel | null;
  /** Every request sent so far, retries included. */
  readonly requests: number;
  close(): Promise<void>;
};

/**
 * Nothing is downloaded, loaded or contacted until the first request. An outage lasts as long as these models do,
 * so open them afresh for each job.
 */
export function openModels(
  settings: ModelSettings,
  options: { maxRequests?: number; onProgress?: OnProgress } = {},
): Models {
  const budget = new Budget(options.maxRequests);
  const agent = usesEndpoint(settings) ? null : openBuiltInModel(settings, budget, options.onProgress ?? (() => {}));
  return {
    ...(agent ? { agent, judge: null, proposer: null, close: agent.close } : openEndpointModels(settings, budget)),
    get requests(): number {
      return budget.spent;
    },
  };
}
