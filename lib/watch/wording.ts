import type { WatchView } from "./watch-view";

const figure = (count: number): string => count.toLocaleString("en-US");

export function describeWatch({
  calls,
  wrong,
  callsBefore,
  wrongBefore,
  recurred,
}: Omit<WatchView, "problem">): string {
  if (calls === 0) return "No real call on it has been checked yet.";
  const before =
    callsBefore > 0
      ? `against ${figure(wrongBefore)} of ${figure(callsBefore)} before`
      : "with none from before to compare";
  const again =
    recurred > 0 ? ` The failure happened again in ${figure(recurred)} ${recurred === 1 ? "call" : "calls"}.` : "";
  return `${figure(wrong)} of ${figure(calls)} checked ${calls === 1 ? "call" : "calls"} had a wrong answer, ${before}.${again}`;
}

export function evidenceOfWatch(watch: Omit<WatchView, "problem">): Record<string, number> {
  const { calls, wrong, callsBefore, wrongBefore } = watch;
  return { callsChecked: calls, wrongCalls: wrong, callsCheckedBefore: callsBefore, wrongCallsBefore: wrongBefore };
}
