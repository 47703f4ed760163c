import { stopsTheRun } from "@/lib/models/errors";
import type { Agent } from "@/lib/replay/agent";
import { type Case, summaryOf } from "./cases";
import { caveatsOf } from "./caveats";
import type { Cell, Decision } from "./evidence";
import type { Entry } from "./plan";
import { proveFix } from "./prove-fix";
import { proveHarmless } from "./prove-harmless";
import { passRateFloor, sumOf, triesOf } from "./statistics";
import { counted, type Ruling, type Trial, tallyOf } from "./trial";

/** With several failures, a hand edit has to fix `any` of them, and winners that are combined have to fix `all`. */
export type MustFix = "any" | "all";

export async function decide(
  live: Agent,
  entry: Entry,
  trial: Trial,
  cases: Case[],
  mustFix: MustFix,
): Promise<Decision> {
  const ruling = await rule(entry, trial, mustFix).catch((error: unknown): Ruling => {
    if (!stopsTheRun(error)) throw error;
    return { outcome: "inconclusive", reason: `The replay was cut short. ${error.message}` };
  });
  await trial.patched.settle();
  const cells = cellsOf(entry, trial, cases);
  const isProven = ruling.outcome === "survived" && ruling.tally;
  for (const { caseId, status } of cells) trial.statuses.set(caseId, status);
  return {
    outcome: ruling.outcome,
    reason: [ruling.reason, isProven && describeGuards(entry, trial)].filter(Boolean).join(" ").trim(),
    caveats: isProven ? caveatsOf(live, entry, trial) : [],
    killedBy: ruling.killedBy ? summaryOf(ruling.killedBy) : null,
    confidence: ruling.outcome === "survived" && ruling.tally ? passRateFloor(ruling.tally) : 0,
    cells,
  };
}

async function rule({ fixes, guards, difference }: Entry, trial: Trial, mustFix: MustFix): Promise<Ruling> {
  if (difference.isEmpty && fixes.length === 0) {
    return { outcome: "survived", reason: "It changes nothing that the model sees or the caller hears." };
  }
  const rulings: Ruling[] = [];
  for (const targets of fixes) {
    const untouched: Ruling = {
      outcome: "rejected",
      reason: "Does not fix it: it changes no request of the failing turn.",
    };
    rulings.push(targets.length > 0 ? await proveFix(trial, targets) : untouched);
  }
  const fixed = rulings.filter(({ outcome }) => outcome === "survived");
  if (fixed.length < (mustFix === "all" ? fixes.length : Math.min(fixes.length, 1))) {
    const unfixed = rulings.filter(({ outcome }) => outcome !== "survived");
    const decisive = mustFix === "all" ? "rejected" : "inconclusive";
    const tried = unfixed.find(({ outcome }) => outcome === decisive) ?? unfixed.find(({ killedBy }) => killedBy);
    return tried ?? unfixed.reduce((first) => first);
  }

  const share = fixes.length > 1 ? [`Fixes ${fixed.length} of ${counted(fixes.length, "failure")}.`] : [];
  const fix = [...share, fixed[0]?.reason].filter(Boolean).join(" ");
  if (guards.length === 0) {
    return { outcome: "inconclusive", reason: `${fix} No good turn reaches this change, so harm would not show.` };
  }
  const harm = await proveHarmless(trial, guards);
  if (harm.outcome !== "survived") return harm;
  return { outcome: "survived", reason: fix, tally: sumOf([harm, ...fixed].flatMap(({ tally }) => tally ?? [])) };
}

function cellsOf({ fixes, guards, difference }: Entry, { patched, statuses }: Trial, cases: Case[]): Cell[] {
  const planned = new Set([...fixes.flat(), ...guards].map(({ subject }) => subject));
  return cases.map((subject): Cell => {
    const seen = patched.seen(subject);
    const tally = tallyOf(seen);
    const cell = { caseId: subject.id, passes: tally.passes, tries: triesOf(tally) };
    const settled = statuses.get(subject.id);
    if (settled) return { ...cell, status: settled };
    if (!planned.has(subject) && !difference.windowOf(subject)) return { ...cell, status: "untouched" };
    if (cell.tries === 0) return { ...cell, status: seen.length > 0 ? "error" : "not_run" };
    return { ...cell, status: subject.kind !== "failing" && tally.passes > 0 ? "still_passes" : "undecided" };
  });
}

function describeGuards({ guards, skippedTurns }: Entry, { statuses }: Trial): string {
  const share = (kind: Case["kind"], noun: string, verb: string): string | null => {
    const all = guards.filter(({ subject }) => subject.kind === kind);
    const passing = all.filter(({ subject }) => statuses.get(subject.id) === "still_passes");
    return all.length > 0 ? `${passing.length} of ${counted(all.length, noun)} ${verb}.` : null;
  };
  const skipped = skippedTurns > 0 && `It cannot change ${counted(skippedTurns, "other turn")}.`;
  return [share("passing", "good turn", "still pass"), share("probe", "new question", "answered right"), skipped]
    .filter(Boolean)
    .join(" ");
}
