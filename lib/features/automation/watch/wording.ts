import { counted, formatNumber } from "@/lib/base/wording";
import type { WatchView } from "@/lib/features/release/watch-view";
import { CALLS_COMPARED } from "./watch-state";

function describeGoalRate({ name, met, calls, metBefore, callsBefore, fell }: WatchView["goals"][number]): string {
  const before = callsBefore > 0 ? `, against ${formatNumber(metBefore)} of ${formatNumber(callsBefore)} before` : "";
  return `The goal “${name}” ${fell ? "fell: it was" : "was"} met in ${formatNumber(met)} of ${counted(calls, "call")}${before}.`;
}

export function describeWatch(watch: Omit<WatchView, "problem">): string {
  const { calls, wrong, undecided, callsBefore, wrongBefore, recurred, checkedAlike } = watch;
  const before =
    callsBefore > 0
      ? `against ${formatNumber(wrongBefore)} of ${formatNumber(callsBefore)} before`
      : "with none from before to compare";
  const [main] = watch.goals;
  return [
    ...watch.goals.filter(({ fell }) => fell).map(describeGoalRate),
    calls + undecided >= CALLS_COMPARED && `The watch compares its first ${formatNumber(CALLS_COMPARED)} calls.`,
    calls === 0
      ? "It has had no real call with an answer to check yet."
      : `${formatNumber(wrong)} of ${counted(calls, "checked call")} had a wrong answer, ${before}.`,
    undecided > 0 && `${counted(undecided, "call is", "calls are")} inconclusive or not checked yet.`,
    main && !main.fell && main.calls > 0 && describeGoalRate(main),
    recurred > 0 && `The failure happened again in ${counted(recurred, "call")}.`,
    !checkedAlike &&
      "Calls were not checked in the same way before, which may explain a difference: the checks, the judge, the share of calls judged, the rules, the goals or the knowledge changed.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function evidenceOfWatch(watch: Omit<WatchView, "problem">): Record<string, number | string> {
  const { calls, wrong, callsBefore, wrongBefore } = watch;
  const goal = watch.goals.find(({ fell }) => fell);
  return {
    callsChecked: calls,
    wrongCalls: wrong,
    callsCheckedBefore: callsBefore,
    wrongCallsBefore: wrongBefore,
    ...(goal && {
      goalThatFell: goal.name,
      goalMet: goal.met,
      goalMissed: goal.calls - goal.met,
      goalMetBefore: goal.metBefore,
      goalMissedBefore: goal.callsBefore - goal.metBefore,
    }),
  };
}
