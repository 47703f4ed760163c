import type { Queries } from "@/lib/store/database";
import { type CandidateFigures, candidateFigures } from "./candidate-figures";
import { fixesIn, waitingIn } from "./failure-counts";
import { candidatesIn } from "./history";
import { type RateFigures, rateFigures } from "./rate-figures";
import { releasesOf } from "./release-history";
import { type Figure, figure } from "./rows-query";
import type { Scope } from "./scope";
import { spendIn, type Work } from "./spend-rows";

export type SpendFigures = Record<"cost" | "requests" | "unpriced" | "jobs", Figure>;

/** Durations are in seconds, and null where there is nothing to measure. */
export type Statistics = {
  period: { from: string; to: string; zone: string };
  isSample: boolean;
  candidates: CandidateFigures;
  rate: RateFigures;
  fixes: { count: Figure; medianSeconds: Figure<number | null> };
  spend: Record<Work | "total", SpendFigures>;
};

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

async function spendFigures(db: Queries, scope: Scope, work?: Work): Promise<SpendFigures> {
  const sums = Object.entries(await spendIn(db, scope, work));
  return Object.fromEntries(
    sums.map(([name, sum]) => [name, figure(sum, scope, { list: "spend", work })]),
  ) as SpendFigures;
}

export async function statisticsOf(db: Queries, scope: Scope): Promise<Statistics> {
  const { from, to, zone } = scope.period;
  const [candidates, rate, fixes, total, repairs, checks, other] = await Promise.all([
    candidatesIn(db, scope),
    releasesOf(db, scope).then((releases) => rateFigures(db, scope, releases)),
    fixesIn(db, scope),
    spendFigures(db, scope),
    spendFigures(db, scope, "repairs"),
    spendFigures(db, scope, "checks"),
    spendFigures(db, scope, "other"),
  ]);
  return {
    period: { from, to, zone },
    isSample: scope.isSample,
    candidates: candidateFigures(candidates, scope),
    rate,
    fixes: {
      count: figure(fixes.length, scope, { list: "fixes" }),
      medianSeconds: figure(median(fixes.map(({ seconds }) => seconds)), scope, { list: "fixes" }),
    },
    spend: { total, repairs, checks, other },
  };
}

export type WaitingFigures = { count: Figure; oldest: Figure<string | null> };

/** It is about the present and no dates, so pages ask for it apart from the rest. */
export async function waitingFigures(db: Queries, scope: Scope): Promise<WaitingFigures> {
  const waiting = await waitingIn(db, scope);
  return {
    count: figure(waiting.length, scope, { list: "waiting" }),
    oldest: figure(waiting[0]?.since.toISOString() ?? null, scope, { list: "waiting" }),
  };
}
