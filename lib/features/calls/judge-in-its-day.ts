import { required } from "@/lib/base/invariant";
import { inSamePlace } from "@/lib/engine/blame/correction";
import { type Fault, type Verdict, withFindings } from "@/lib/engine/check/verdict";
import type { Judges } from "@/lib/features/shared/open-judges";
import type { StoredCall } from "@/lib/store/queries/calls";
import type { Version } from "@/lib/store/queries/versions";

const UNDATED = "The call has no date, and this answer was right until a document changed.";

const contradicts = ({ level, citation }: Fault): boolean => level === "serious" && citation?.source === "knowledge";

function inDoubtIfOnceRight(verdict: Verdict, earlier: Verdict): Verdict {
  const standing = earlier.findings.filter(({ level }) => level !== "minor");
  const wasRight = (finding: Fault): boolean =>
    earlier.checked &&
    contradicts(finding) &&
    !standing.some((other) => inSamePlace(other, finding) || (other.level === "doubt" && !other.span));
  if (!verdict.findings.some(wasRight)) return verdict;
  const doubt = { level: "doubt", failureType: null, truth: null, reasoning: UNDATED } as const;
  return withFindings(
    verdict,
    verdict.findings.map((finding) => (wasRight(finding) ? { ...finding, ...doubt } : finding)),
  );
}

/** Judges a call by the documents of its day. One with no date to believe may be from any day before it was added. */
export async function judgeInItsDay(
  judges: Judges,
  version: Version,
  { call, startedAt }: StoredCall,
  signal: AbortSignal,
): Promise<Verdict[]> {
  let verdicts = await (await judges.on(version, startedAt)).judge.judgeCall(call, signal);
  if (Date.parse(call.startedAt ?? "") === Number(startedAt)) return verdicts;
  for (const change of judges.changes.filter((at) => at <= startedAt)) {
    if (!verdicts.some(({ findings }) => findings.some(contradicts))) break;
    const earlier = await (await judges.on(version, new Date(Number(change) - 1))).judge.judgeCall(call, signal);
    verdicts = verdicts.map((verdict, turn) => inDoubtIfOnceRight(verdict, required(earlier[turn], "a verdict")));
  }
  return verdicts;
}
