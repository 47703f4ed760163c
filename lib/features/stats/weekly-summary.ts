import { groupedBy } from "@/lib/base/grouped-by";
import { required } from "@/lib/base/invariant";
import { formatNumber } from "@/lib/base/wording";
import { dollars } from "@/lib/engine/models/spend";
import { agentsHeardBy, queueAlert } from "@/lib/features/alerts/queue-alert";
import type { Queries } from "@/lib/store/database";
import { lastWeek } from "./period";
import { type Figure, searchOf } from "./rows-query";
import { scopeOf } from "./scope";
import { type Statistics, statisticsOf, type WaitingFigures, waitingFigures } from "./statistics";
import { percent, timeSpan } from "./wording";

const number = ({ value }: Figure): string => formatNumber(value);

function share(part: Figure, whole: Figure): string {
  const rounded = percent(part.value, whole.value);
  return `${number(part)} of ${number(whole)}${rounded ? ` (${rounded})` : ""}`;
}

function summaryOf(
  { period, candidates: { outcomes }, rate: { total }, fixes, spend }: Statistics,
  waiting: WaitingFigures,
): string {
  const { cost, requests, unpriced } = spend.total;
  const seconds = fixes.medianSeconds.value;
  return [
    `${period.from} to ${period.to} (${period.zone})`,
    outcomes.proposed.value > 0
      ? `Patches rejected: ${share(outcomes.rejected, outcomes.proposed)}; ${number(outcomes.failed)} by replay, ${number(outcomes.refused)} by people. Not enough evidence: ${number(outcomes.inconclusive)}.`
      : "No patch was written.",
    total.checked.value > 0
      ? `Real calls with a wrong answer: ${share(total.wrong, total.checked)}.`
      : "No real call was checked.",
    total.inconclusive.value > 0 && `Calls that could not be checked: ${number(total.inconclusive)}.`,
    `Promotions: ${number(total.promotions)}. Rollbacks: ${number(total.rollbacks)}.`,
    seconds !== null && `Median time to fix: ${timeSpan(seconds)}.`,
    `Repairs waiting for review now: ${number(waiting.count)}.`,
    `Spend: ${dollars(cost.value)} on ${number(requests)} model requests${unpriced.value > 0 ? `, ${number(unpriced)} of them at an unknown price` : ""}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Queues last week's figures for each channel's agents, once, if there was an agent then. A week is skipped only if Regraft was off for all of the next. */
export async function sendWeeklySummary(db: Queries, now = new Date()): Promise<void> {
  const week = lastWeek(now);
  const unserved = { alerts: { none: { topic: "summary", createdAt: { gte: week.end } } } };
  const owed = await db.channel.findMany({ where: { ...unserved, NOT: { muted: { contains: '"summary"' } } } });
  for (const channels of groupedBy(owed, ({ clients }) => clients ?? "").values()) {
    const agents = {
      createdAt: { lt: week.end },
      recordedWith: null,
      ...agentsHeardBy(required(channels[0], "a channel")),
    };
    const scope = await scopeOf(db, agents, week);
    if (scope.names.size === 0) continue;
    const text = summaryOf(await statisticsOf(db, scope), await waitingFigures(db, scope));
    const summary = {
      key: `summary ${week.from}`,
      topic: "summary",
      text,
      path: `/statistics?${searchOf(scope)}`,
    } as const;
    await queueAlert(
      db,
      summary,
      channels.map(({ id }) => id),
    );
  }
}
