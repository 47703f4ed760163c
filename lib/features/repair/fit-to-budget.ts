import type { Failure } from "@/lib/engine/blame/failure";
import { failingCases } from "@/lib/engine/gate/cases";
import { chooseCalls } from "@/lib/engine/gate/choose-calls";
import type { Weights } from "@/lib/engine/gate/estimate";
import type { History } from "@/lib/engine/gate/run-gate";
import { amountsOf, type Spend } from "@/lib/engine/models/spend";
import { spreadOver } from "@/lib/engine/probe/questions";
import type { Limits } from "@/lib/store/settings/limits";

/** An estimate can be out by a factor of two. */
const SHARE_OF_THE_LIMIT = 0.5;
const CALLS_TO_ESTIMATE_ON = 120;

/** The share of a repair's calls that its limits cover, where all of them would take `spend`. */
export function affordableShare(spend: Spend, { repair, day }: Limits): number {
  const amounts = amountsOf(spend);
  const shares = (["requests", "tokens", "cost"] as const).map((cap) =>
    amounts[cap] > 0 ? (SHARE_OF_THE_LIMIT * Math.min(repair[cap], day[cap])) / amounts[cap] : 1,
  );
  return Math.min(1, ...shares);
}

/** Chooses the calls to replay before anything is spent on them. */
export async function callsWithinBudget(
  history: History,
  failures: Failure[],
  limits: Limits,
  spendOn: (sample: History & { weights: Weights }) => Promise<Spend>,
): Promise<Set<string>> {
  const { calls, pinnedCalls = [], fixedTurns = [] } = history;
  const byId = new Map(calls.map((checked) => [checked.call.id, checked]));
  const failing = failures.flatMap((failure) => failingCases(byId, failure));
  const needed = new Set([...pinnedCalls, ...[...fixedTurns, ...failing].map(({ callId }) => callId)]);
  const others = calls.filter(({ call }) => !needed.has(call.id));
  const sample = spreadOver(others, CALLS_TO_ESTIMATE_ON);
  const weights = { calls: new Map(sample.map(({ call }) => [call.id, others.length / sample.length])), fixed: 1 };
  const spend = await spendOn({
    ...history,
    calls: [...calls.filter(({ call }) => needed.has(call.id)), ...sample],
    weights,
  });
  return chooseCalls(calls, needed, affordableShare(spend, limits));
}
