import { costOfEstimate } from "./cost";
import type { Price } from "./prices";
import type { Spend } from "./spend";
import { addSpend, NO_SPEND } from "./spend";
export type Usage = { requests: number; inputTokens: number; outputTokens: number };

/** What each model will be asked. The judge's part is for a judge model. */
export type Estimate = Record<"agent" | "judge", Usage>;

export function sumOfUsage(parts: Usage[]): Usage {
  const total = (field: keyof Usage): number => Math.round(parts.reduce((sum, part) => sum + part[field], 0));
  return { requests: total("requests"), inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
}

export function sumOfEstimates(parts: Estimate[]): Estimate {
  return { agent: sumOfUsage(parts.map(({ agent }) => agent)), judge: sumOfUsage(parts.map(({ judge }) => judge)) };
}

/** The estimate in requests, tokens and money. With no price for a judge, there is none. */
export function spendOfEstimate(
  { agent, judge }: Estimate,
  prices: { agent: Price | null; judge?: Price | null },
): Spend {
  const judging = prices.judge === undefined ? NO_SPEND : costOfEstimate(judge, prices.judge);
  return addSpend(costOfEstimate(agent, prices.agent), judging);
}

export function scaled({ agent, judge }: Estimate, times: number): Estimate {
  const scale = ({ requests, inputTokens, outputTokens }: Usage): Usage => ({
    requests: requests * times,
    inputTokens: inputTokens * times,
    outputTokens: outputTokens * times,
  });
  return { agent: scale(agent), judge: scale(judge) };
}
