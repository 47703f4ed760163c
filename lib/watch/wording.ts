import type { WatchView } from "./watch-view";

const figure = (count: number): string => count.toLocaleString("en-US");

const callsIn = (count: number): string => `${figure(count)} ${count === 1 ? "call" : "calls"}`;

export function describeWatch(watch: Omit<WatchView, "problem">): string {
  const { calls, wrong, undecided, callsBefore, wrongBefore, recurred, checkedAlike } = watch;
  const before =
    callsBefore > 0
      ? `against ${figure(wrongBefore)} of ${figure(callsBefore)} before`
      : "with none from before to compare";
  return [
    calls === 0
      ? "No real call on it has been found right or wrong yet."
      : `${figure(wrong)} of ${figure(calls)} checked ${calls === 1 ? "call" : "calls"} had a wrong answer, ${before}.`,
    undecided > 0 && `${callsIn(undecided)} ${undecided === 1 ? "is" : "are"} inconclusive or not checked yet.`,
    recurred > 0 && `The failure happened again in ${callsIn(recurred)}.`,
    !checkedAlike && "The judge, its sample rate, the rules or the knowledge changed in between, which may be why.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function evidenceOfWatch(watch: Omit<WatchView, "problem">): Record<string, number> {
  const { calls, wrong, callsBefore, wrongBefore } = watch;
  return { callsChecked: calls, wrongCalls: wrong, callsCheckedBefore: callsBefore, wrongCallsBefore: wrongBefore };
}
