import { isFilled } from "@/lib/engine/check/goals/meets";
import { UNCOVERED } from "@/lib/engine/check/model/model-verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { extract } from "@/lib/engine/replay/extract";
import { differingArguments } from "@/lib/engine/replay/same-arguments";
import type { Case } from "./cases";
import type { Try } from "./evidence";
import type { Fault } from "./faults";
import type { SamplerSetting } from "./sampler";

const LONGEST_DETAIL_WORDS = 8;

/** The variables that came out otherwise. A summary is worded anew each time, so it only has to be there. */
function changedIn(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  const differing = differingArguments({ arguments: JSON.stringify(before) }, { arguments: JSON.stringify(after) });
  return differing.filter((name) => {
    const isProse = String(before[name]).split(" ").length > LONGEST_DETAIL_WORDS;
    return isFilled(before[name]) ? !(isProse && isFilled(after[name])) : isFilled(after[name]);
  });
}

/** Replays Dograh's extraction on the recorded call. What was wrong must come out right, and the rest as it was. */
export async function tryExtraction(
  version: Agent,
  { call, verdict, kind }: Case,
  setting: SamplerSetting,
): Promise<Try> {
  const { judge, signal } = setting;
  const recorded = call.extracted ?? {};
  const extracted = await extract(version.workflow, call, setting);
  const played = { turn: null, extracted };
  const wereWrong = verdict.findings.filter(
    ({ level, failureType }) => level === "serious" && failureType === "wrong_extraction",
  );
  const changed = changedIn(recorded, Object.fromEntries(Object.keys(recorded).map((name) => [name, extracted[name]])));
  const faults: Fault[] = [];
  for (const { subject, citation, reasoning } of wereWrong) {
    if (subject ? !changed.includes(subject) : changed.length === 0) faults.push({ miss: "wrong", reason: reasoning });
    else if (
      subject &&
      citation?.source === "caller" &&
      typeof recorded[subject] === "string" &&
      !isFilled(extracted[subject])
    )
      faults.push({ miss: "no_answer", reason: `It leaves ${subject} empty, though the caller gave it.` });
  }
  for (const name of changed.filter((each) => !wereWrong.some(({ subject }) => (subject ?? each) === each)))
    faults.push({
      miss: "altered_call",
      reason: `It extracts ${name} as ${JSON.stringify(extracted[name] ?? null)} in place of ${JSON.stringify(recorded[name])}.`,
    });
  const isToBeRead = faults.length === 0 && kind !== "passing";
  const { findings = [] } = (isToBeRead && (await judge.judgeCall({ ...call, extracted }, signal)).at(-1)) || {};
  const wrong = findings.find(({ level, failureType }) => level === "serious" && failureType === "wrong_extraction");
  if (wrong) faults.push({ miss: "wrong", reason: wrong.reasoning });
  if (faults.length > 0)
    return {
      result: "miss",
      misses: faults.map(({ miss }) => miss),
      reason: faults.map(({ reason }) => reason).join(" "),
      ...played,
    };
  const silent = findings.find(
    ({ level, foundBy, reasoning }) => level === "doubt" && foundBy === "model" && reasoning !== UNCOVERED,
  );
  const isUnread = isToBeRead && !judge.model && wereWrong.some(({ foundBy }) => foundBy !== "values");
  if (silent || isUnread)
    return {
      result: "inconclusive",
      reason: silent?.reasoning ?? "Only a judge model can tell whether the new value is right.",
      ...played,
    };
  return {
    result: "pass",
    checked: true,
    reason: isToBeRead ? "It now extracts what the call shows." : "It extracts the same as before.",
    ...played,
  };
}
