import { counted } from "@/lib/base/wording";
import { stopsTheRun } from "@/lib/engine/models/errors";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { patchesAtFault } from "./at-fault";
import { type Case, summaryOf } from "./cases";
import { caveatsOf } from "./caveats";
import { coverageOf } from "./coverage";
import type { Cell, Decision } from "./evidence";
import type { Entry } from "./plan";
import { MOST_MISSES } from "./rigor";
import { type MustFix, rule } from "./rule";
import type { Target } from "./sampler";
import { missRateOf, passRateFloor, triesOf } from "./statistics";
import { type Ruling, type Trial, tallyOf } from "./trial";
import { unvouchedChanges } from "./untested";

/** `parts` is given where the candidate is made of one patch for each failure: the workflow after each in turn. */
export type Demands = { mustFix?: MustFix; parts?: Workflow[] };

export async function decide(
  live: Agent,
  entry: Entry,
  trial: Trial,
  cases: Case[],
  { mustFix = "any", parts }: Demands,
): Promise<Decision> {
  const ruling = await rule(live, entry, trial, mustFix).catch((error: unknown): Ruling => {
    if (!stopsTheRun(error)) throw error;
    return { outcome: "inconclusive", reason: `The replay was cut short. ${error.message}` };
  });
  await trial.patched.settle();
  // Where the live version did not fail either, nothing was fixed.
  for (const { subject } of ruling.unreproduced ? entry.fixes.flat() : []) {
    if (trial.statuses.get(subject.id) === "fixed") trial.statuses.set(subject.id, "still_passes");
  }
  const cells = cellsOf(entry, trial, cases);
  const isProven = ruling.tally !== undefined;
  for (const { caseId, status } of cells) trial.statuses.set(caseId, status);
  // A rejected patch may have broken only the calls that a removal is meant to send elsewhere.
  const toAccept = unvouchedChanges(live, entry, trial).filter(
    ({ kind }) => ruling.outcome === "inconclusive" || kind === "node_removed" || kind === "route_removed",
  );
  return {
    outcome: ruling.outcome,
    reason: [ruling.reason, isProven && describeGuards(entry, trial)].filter(Boolean).join(" ").trim(),
    caveats: isProven ? caveatsOf(live, entry, trial) : [],
    ...(toAccept.length > 0 && { toAccept: [...new Set(toAccept.map(({ name }) => name))] }),
    killedBy: ruling.killedBy ? summaryOf(ruling.killedBy) : null,
    confidence: ruling.outcome === "survived" && ruling.tally ? passRateFloor(ruling.tally) : 0,
    ...(ruling.unreproduced && { unreproduced: ruling.unreproduced }),
    ...(ruling.outcome === "survived" && isProven && { coverage: coverageOf(live, entry, trial) }),
    ...(parts && ruling.outcome !== "survived" && { atFault: patchesAtFault(live, parts, ruling, trial, cases) }),
    cells,
  };
}

function cellsOf(
  { failing, guards, routeProbes, difference, twins }: Entry,
  { live, patched, statuses }: Trial,
  cases: Case[],
): Cell[] {
  const planned = new Set([...failing, ...guards, ...routeProbes].map(({ subject }) => subject.id));
  return cases.map((subject): Cell => {
    const seen = patched.seen(subject);
    const tally = tallyOf(seen);
    const alike = twins.get(subject.id)?.length ?? 0;
    const cell = { caseId: subject.id, passes: tally.passes, tries: triesOf(tally), ...(alike > 0 && { alike }) };
    const settled = statuses.get(subject.id);
    if (settled) return { ...cell, status: settled };
    if (!planned.has(subject.id) && !difference.windowOf(subject)) return { ...cell, status: "untouched" };
    if (cell.tries === 0) return { ...cell, status: seen.length > 0 ? "error" : "not_run" };
    if (subject.kind === "failing") return { ...cell, status: "undecided" };
    const before = tallyOf(live.seen(subject));
    const failedBefore = before.misses > 0 && before.misses >= before.passes;
    // Against a live version that failed, passing a little more often is not yet a right answer.
    if (failedBefore) return { ...cell, status: missRateOf(tally) > MOST_MISSES ? "already_failing" : "still_passes" };
    return { ...cell, status: tally.passes > tally.misses ? "still_passes" : "undecided" };
  });
}

function describeGuards({ guards, twins, skippedTurns }: Entry, { statuses }: Trial): string {
  const share = (
    isOfKind: (subject: Case) => boolean,
    noun: string,
    verb: string,
    verbForOne = verb,
  ): string | null => {
    // Those that could not be judged are among the caveats.
    const all = guards.filter(
      ({ subject }) => isOfKind(subject) && !["error", "untouched"].includes(statuses.get(subject.id) ?? ""),
    );
    const passing = all.filter(({ subject }) => statuses.get(subject.id) === "still_passes");
    const count = (some: Target[]): number =>
      some.reduce((sum, { subject }) => sum + 1 + (twins.get(subject.id)?.length ?? 0), 0);
    return all.length > 0
      ? `${count(passing)} of ${counted(count(all), noun)} ${count(all) === 1 ? verbForOne : verb}.`
      : null;
  };
  const skipped = skippedTurns > 0 && `It cannot affect ${counted(skippedTurns, "other turn")}.`;
  const back = [...statuses.values()].filter((status) => status === "failure_back").length;
  return [
    back > 0 && `As expected, the failure comes back in ${counted(back, "turn")} that the fix had put right.`,
    share(({ purpose }) => purpose === "reworded", "other way", "of asking answered right"),
    share(({ kind, purpose }) => kind === "passing" && !purpose, "good turn", "still pass", "still passes"),
    share(
      ({ kind, purpose }) => kind === "passing" && purpose === "extraction",
      "good extraction",
      "stay the same",
      "stays the same",
    ),
    share(({ kind, purpose }) => kind === "probe" && purpose === "scenario", "scenario", "pass", "passes"),
    share(({ kind }) => kind === "fixed", "turn", "fixed earlier still pass", "fixed earlier still passes"),
    share(
      ({ kind, caller, followUps, purpose }) => kind === "probe" && caller !== null && !followUps && !purpose,
      "new question",
      "answered right",
    ),
    share(({ followUps }) => followUps !== undefined, "simulated caller", "answered right"),
    skipped,
  ]
    .filter(Boolean)
    .join(" ");
}
