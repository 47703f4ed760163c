import { uncheckedIn } from "@/lib/engine/check/values/unchecked-claims";
import type { Agent } from "@/lib/engine/replay/agent";
import { blindSpotsOf } from "./blind-spots";
import type { Case } from "./cases";
import type { Coverage } from "./evidence";
import type { Entry } from "./plan";
import type { Trial } from "./trial";
import { countedGuards } from "./trial";

/** A goodbye or a question leaves nothing to check. An answer that passed unchecked was only taken on trust. */
function wasJudged({ patched, statuses }: Trial, subject: Case): boolean {
  const status = statuses.get(subject.id);
  if (status === "error" || status === "not_run" || status === "undecided") return false;
  const passes = patched.seen(subject).flatMap((made) => (made.result === "pass" ? [made] : []));
  const onTrust = passes.filter(
    ({ checked, turn }) =>
      !checked && (subject.verdict.outcome === "inconclusive" || (turn?.caller && uncheckedIn(turn, []).length > 0)),
  );
  return 2 * onTrust.length <= passes.length;
}

export function coverageOf(live: Agent, entry: Entry, trial: Trial): Coverage {
  const failing = entry.fixes.flat().map(({ subject }) => subject);
  const guards = entry.guards.map(({ subject }) => subject);
  const replayed = [...failing, ...countedGuards(entry.guards, trial)];
  const withTwins = (subject: Case): Case[] => [subject, ...(entry.twins.get(subject.id) ?? [])];
  const judged = replayed.filter((subject) => wasJudged(trial, subject));
  const isRight = ({ id }: Case): boolean => ["fixed", "still_passes"].includes(trial.statuses.get(id) ?? "");
  // A probe borrows a real call's history, but no caller asked it.
  const real = judged
    .filter(isRight)
    .flatMap(withTwins)
    .filter(({ kind, call }) => kind !== "probe" && !call.simulated);
  return {
    thorough: trial.rigor.thorough,
    touchedTurns: entry.touchedTurns,
    replayedTurns: guards.filter(({ kind }) => kind === "passing").flatMap(withTwins).length,
    realCalls: new Set(real.map(({ callId }) => callId)).size,
    realTurnsFixed: real.filter(({ kind }) => kind === "failing").length,
    turnsNotFixed: entry.outOfReach + failing.filter((subject) => !isRight(subject)).length,
    unjudgedTurns: replayed.length - judged.length,
    blindSpots: blindSpotsOf(live, entry, trial).map(({ text }) => text),
  };
}
