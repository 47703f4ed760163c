import { OPERATOR_TITLES, OPERATORS } from "@/lib/engine/workflow/patch";
import { FATE_FILTERS, FATES, type FateFilter } from "./fates";
import type { Counted } from "./history";
import { isWithin, split, type Unit } from "./period";
import { type Figure, type Filter, figure } from "./rows-query";
import type { Scope } from "./scope";

type Narrowing = Omit<Filter, "list">;

export type Labelled = Figure & { label: string };

export type Outcomes = Record<"proposed" | "rejected" | "failed" | "refused" | "inconclusive", Figure>;

export type Breakdown = Outcomes & { label: string };

export type CandidateFigures = {
  outcomes: Outcomes;
  fates: Record<keyof typeof FATES, Labelled>;
  funnel: Labelled[];
  reasons: Record<"failed" | "refused", Labelled[]>;
  byOperator: Breakdown[];
  byAgent: Breakdown[];
  byTime: { unit: Unit; rows: Breakdown[] };
  edited: { part: Figure; whole: Figure };
  memory: { proposed: Figure; promoted: Figure };
};

export function narrow(candidates: Counted[], { fate = "proposed", reason, operator, trait }: Narrowing): Counted[] {
  const { fates } = FATE_FILTERS[fate];
  const isFunnelStep = fates.includes("live") && fates.includes("removed");
  return candidates.filter(
    (each) =>
      (fates.includes(each.fate) || (isFunnelStep && each.wasLive)) &&
      (!reason || each.reason === reason) &&
      (!operator || each.operator === operator) &&
      (!trait || each[trait]),
  );
}

function countOf(candidates: Counted[], scope: Scope, narrowing: Narrowing): Figure {
  return figure(narrow(candidates, narrowing).length, scope, { list: "candidates", ...narrowing });
}

function outcomesOf(candidates: Counted[], scope: Scope, narrowing?: Narrowing): Outcomes {
  const of = (fate: FateFilter): Figure => countOf(candidates, scope, { ...narrowing, fate });
  return {
    proposed: of("proposed"),
    rejected: of("rejected"),
    failed: of("failed"),
    refused: of("refused"),
    inconclusive: of("inconclusive"),
  };
}

function mostRejectedFirst(rows: Breakdown[]): Breakdown[] {
  return rows.filter(({ proposed }) => proposed.value > 0).sort((a, b) => b.rejected.value - a.rejected.value);
}

/** `candidates` are those of the scope. */
export function candidateFigures(candidates: Counted[], scope: Scope): CandidateFigures {
  const of = (narrowing: Narrowing): Figure => countOf(candidates, scope, narrowing);
  const labelled = (fate: FateFilter): Labelled => ({ label: FATE_FILTERS[fate].label, ...of({ fate }) });
  function reasonsOf(fate: "failed" | "refused"): Labelled[] {
    const rejected = narrow(candidates, { fate });
    return [...new Set(rejected.flatMap(({ reason }) => reason ?? []))]
      .map((reason) => ({ label: reason, ...countOf(rejected, scope, { fate, reason }) }))
      .sort((a, b) => b.value - a.value || a.label.localeCompare(b.label));
  }
  const ofAgent = new Map([...scope.names.keys()].map((id): [string, Counted[]] => [id, []]));
  for (const candidate of candidates) ofAgent.get(candidate.failure.agentId)?.push(candidate);
  const { unit, parts } = split(scope.period, "week");
  return {
    outcomes: outcomesOf(candidates, scope),
    fates: Object.fromEntries(
      Object.keys(FATES).map((fate) => [fate, labelled(fate as FateFilter)]),
    ) as CandidateFigures["fates"],
    funnel: [
      ...(["proposed", "survived", "accepted", "promoted"] as const).map(labelled),
      { ...labelled("live"), label: "Still live" },
    ],
    reasons: { failed: reasonsOf("failed"), refused: reasonsOf("refused") },
    byOperator: mostRejectedFirst(
      OPERATORS.map((operator) => ({
        label: OPERATOR_TITLES[operator],
        ...outcomesOf(narrow(candidates, { operator }), scope, { operator }),
      })),
    ),
    byAgent: mostRejectedFirst(
      [...scope.names].map(([agentId, label]) => ({
        label,
        ...outcomesOf(ofAgent.get(agentId) ?? [], { ...scope, agentId }),
      })),
    ),
    byTime: {
      unit,
      rows: parts.toReversed().map((period) => ({
        label: period.label,
        ...outcomesOf(
          candidates.filter(({ at }) => isWithin(period, at)),
          { ...scope, period },
        ),
      })),
    },
    edited: { part: of({ fate: "accepted", trait: "edited" }), whole: of({ fate: "accepted" }) },
    memory: { proposed: of({ trait: "fromMemory" }), promoted: of({ fate: "promoted", trait: "fromMemory" }) },
  };
}
