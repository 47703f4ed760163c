import { counted } from "@/lib/base/wording";
import { speakingNodeOf } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Case } from "./cases";
import type { Try } from "./evidence";
import type { Entry } from "./plan";
import type { Target } from "./sampler";
import { describeCase, missesAt, type Ruling, type Trial } from "./trial";

const FEWEST_PROBES = 3;

/**
 * Rejects a patch that mends the one question while the same node goes on getting new questions of that kind wrong.
 * A stale value in a prompt is one fault with one cure, so correcting it is not narrow.
 */
export function findTooNarrow(live: Agent, entry: Entry, trial: Trial, fixed: Target[]): Ruling | undefined {
  const [{ subject: failing }] = fixed as [Target];
  if (failing.cause?.kind === "prompt") return undefined;
  const speaker = speakingNodeOf(failing.recorded);
  const probes = entry.guards
    .map(({ subject }) => subject)
    .filter(
      ({ kind, recorded, followUps, purpose }) =>
        kind === "probe" && recorded === failing.recorded && !followUps && !purpose,
    );
  const stillWrong = probes.filter(
    (probe) =>
      trial.statuses.get(probe.id) === "already_failing" &&
      trial.patched
        .seen(probe)
        .every((made) => missesAt(made, "wrong") && made.turn && speakingNodeOf(made.turn) === speaker),
  );
  const [first] = stillWrong;
  const isMost = stillWrong.length >= FEWEST_PROBES && stillWrong.length > probes.length / 2;
  if (!first || !(isMost || (stillWrong.length === probes.length && writesIn(failing.truth, live, entry.agent)))) {
    return undefined;
  }
  const share = `${stillWrong.length} of ${probes.length} new questions of the same kind still get a wrong answer`;
  const reason = `Fixes only the question that was asked: ${share}, such as ${describeCase(first)}.`;
  return { outcome: "rejected", reason, killedBy: first };
}

function writesIn(truth: string | null, live: Agent, candidate: Agent): boolean {
  return diffWorkflows(live.workflow, candidate.workflow).some(
    ({ before, after }) => mentionsOf(truth ?? "", after).length > mentionsOf(truth ?? "", before).length,
  );
}

/** The failing question in other words, by how the candidate did. One that it did not understand is in neither list. */
export function rewordings({ guards }: Entry, { patched }: Trial, fixed: Target[]): Record<"right" | "wrong", Case[]> {
  const asked = guards
    .map(({ subject }) => subject)
    .filter(({ rewords }) => fixed.some(({ subject }) => subject === rewords));
  const mostly = (did: (made: Try) => boolean): Case[] =>
    asked.filter((subject) => 2 * patched.seen(subject).filter(did).length > patched.seen(subject).length);
  // Where the failure was to withhold the answer, doing so again is the same failure.
  const withheld = fixed.some(({ subject }) => subject.verdict.failureType === "missing_info");
  return {
    right: mostly(({ result }) => result === "pass"),
    wrong: mostly((made) => missesAt(made, withheld ? "no_answer" : "wrong")),
  };
}

/** Rejects a patch that mends the question only as the recorded caller put it. */
export function findOneWording(entry: Entry, trial: Trial, fixed: Target[]): Ruling | undefined {
  const { right, wrong } = rewordings(entry, trial, fixed);
  const [first] = wrong;
  if (!first || wrong.length < right.length) return undefined;
  const share = `${wrong.length} of ${counted(right.length + wrong.length, "other way")}`;
  const reason = `Fixes only the recorded wording: it is still wrong when asked in ${share}, such as ${describeCase(first)}.`;
  return { outcome: "rejected", reason, killedBy: first };
}
