import type { Verdict } from "@/lib/engine/check/verdict";
import type { Judges } from "@/lib/features/shared/open-judges";
import type { StoredCall } from "@/lib/store/queries/calls";
import type { Version } from "@/lib/store/queries/versions";

const UNDATED = "The call has no date, and this answer was right until a document changed.";

/** Judges a call by the documents of its day. One with no date may be from any day before it was added. */
export async function judgeInItsDay(
  judges: Judges,
  version: Version,
  { call, startedAt }: StoredCall,
  signal: AbortSignal,
): Promise<Verdict[]> {
  let verdicts = await (await judges.on(version, startedAt)).judge.judgeCall(call, signal);
  if (Date.parse(call.startedAt ?? "")) return verdicts;
  const contradicts = ({ outcome, citation }: Verdict): boolean =>
    outcome === "fail" && citation?.source === "knowledge";
  for (const change of judges.changes.filter((at) => at <= startedAt)) {
    if (!verdicts.some(contradicts)) break;
    const earlier = await (await judges.on(version, new Date(Number(change) - 1))).judge.judgeCall(call, signal);
    verdicts = verdicts.map((verdict, turn) =>
      contradicts(verdict) && earlier[turn]?.outcome === "pass" && earlier[turn].checked
        ? { ...verdict, outcome: "inconclusive", failureType: null, wrongSpan: null, truth: null, reasoning: UNDATED }
        : verdict,
    );
  }
  return verdicts;
}
