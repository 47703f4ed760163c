import type { Queries } from "@/lib/store/database";
import { type CheckedCounts, countChecked } from "@/lib/store/queries/call-counts";
import { isWithin, split, type Unit } from "./period";
import type { Released } from "./release-history";
import { type Figure, figure } from "./rows-query";
import { idsIn, type Scope } from "./scope";

export type Releases = Record<"promotions" | "rollbacks", Figure>;

export type Rate = Record<"wrong" | "checked" | "inconclusive", Figure> & Releases;

export type RateFigures = { total: Rate; unit: Unit; points: (Rate & { label: string })[] };

export function releasesIn(releases: Released[], scope: Scope): Releases {
  const released = (release: Released["kind"]): Figure =>
    figure(releases.filter(({ kind, at }) => kind === release && isWithin(scope.period, at)).length, scope, {
      list: "releases",
      release,
    });
  return { promotions: released("promotion"), rollbacks: released("rollback") };
}

function rateOf({ wrong, checked, inconclusive }: CheckedCounts, releases: Released[], scope: Scope): Rate {
  return {
    wrong: figure(wrong, scope, { list: "calls", verdict: "wrong" }),
    checked: figure(checked, scope, { list: "calls", verdict: "checked" }),
    inconclusive: figure(inconclusive, scope, { list: "calls", verdict: "inconclusive" }),
    ...releasesIn(releases, scope),
  };
}

/** Real calls over time, beside the releases of the scope's agents. */
export async function rateFigures(db: Queries, scope: Scope, releases: Released[]): Promise<RateFigures> {
  const { unit, parts } = split(scope.period, "day");
  const counted = await Promise.all(
    parts.map(async (period) => ({ period, counts: await countChecked(db, idsIn(scope), period) })),
  );
  const sum = (field: keyof CheckedCounts): number => counted.reduce((total, { counts }) => total + counts[field], 0);
  return {
    unit,
    total: rateOf({ wrong: sum("wrong"), checked: sum("checked"), inconclusive: sum("inconclusive") }, releases, scope),
    points: counted.map(({ period, counts }) => ({
      label: period.label,
      ...rateOf(counts, releases, { ...scope, period }),
    })),
  };
}
