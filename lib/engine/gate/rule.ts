import { counted } from "@/lib/base/wording";
import type { Agent } from "@/lib/engine/replay/agent";
import { guardFailing } from "./guard-failing";
import { habitsOf } from "./habits";
import type { Entry } from "./plan";
import { proveAlike } from "./prove-alike";
import { proveFix } from "./prove-fix";
import { proveHarmless } from "./prove-harmless";
import { reachingGuards } from "./scenario-cases";
import { sumOf } from "./statistics";
import { findOneWording, findTooNarrow } from "./too-narrow";
import type { Ruling, Trial } from "./trial";
import { askToAccept, findUntestedEdit } from "./untested";

/** With several failures, a hand edit has to fix `any` of them, and winners that are combined have to fix `all`. */
export type MustFix = "any" | "all";

const UNTOUCHED: Ruling = {
  outcome: "rejected",
  reason: "Does not fix it: it changes nothing that the agent reads in the turn with the wrong answer.",
};
const UNGUARDED: Ruling = {
  outcome: "inconclusive",
  reason: "No good turn reaches this change, so harm would not show.",
};

/** Takes a candidate through the stages: reproduce, fix, break no turn, be no worse overall, say the same, test every change. */
export async function rule(live: Agent, entry: Entry, trial: Trial, mustFix: MustFix): Promise<Ruling> {
  const { fixes, difference } = entry;
  if (difference.isEmpty && fixes.length + entry.guards.length === 0) {
    const reason = "It changes nothing that the model sees or the caller hears.";
    return askToAccept(entry.risky) ?? { outcome: "survived", reason };
  }
  const findHarm = async (): Promise<Ruling> => {
    const worse = await guardFailing(trial, entry.failing);
    if (worse?.outcome === "rejected") return worse;
    const guards = await reachingGuards(entry, trial);
    const harm = guards.length > 0 ? await proveHarmless(trial, guards) : UNGUARDED;
    if (harm.outcome !== "survived") return harm;
    const habits = trial.takesOutAFix ? [] : await habitsOf(trial, [...entry.failing, ...guards]);
    return (await proveAlike(trial, habits)) ?? worse ?? (await findUntestedEdit(live, entry, trial)) ?? harm;
  };
  const rulings: Ruling[] = [];
  for (const targets of fixes) rulings.push(targets.length > 0 ? await proveFix(trial, targets) : UNTOUCHED);

  const unfixed = unfixedRuling(rulings, mustFix);
  if (unfixed) {
    if (!unfixed.unreproduced || !trial.rigor.thorough) return unfixed;
    const harm = await findHarm();
    if (harm.outcome === "rejected") return harm;
    if (harm.outcome === "inconclusive") return { ...unfixed, reason: `${unfixed.reason} ${harm.reason}` };
    return { ...unfixed, unreproduced: "harmless", tally: harm.tally };
  }

  const fixed = rulings.filter(({ outcome }) => outcome === "survived");
  const share = fixes.length > 1 ? [`Fixes ${fixed.length} of ${counted(fixes.length, "failure")}.`] : [];
  const fix = [...share, ...fixed.slice(0, 1).map(({ reason }) => reason)].join(" ");
  const harm = await findHarm();
  if (harm.outcome === "rejected") return harm;
  const narrow = fixes.flatMap((targets, index) =>
    rulings[index]?.outcome === "survived"
      ? [findOneWording(entry, trial, targets) ?? findTooNarrow(live, entry, trial, targets)]
      : [],
  );
  const tooNarrow = mustFix === "all" || narrow.every(Boolean) ? narrow.find(Boolean) : undefined;
  if (tooNarrow) return tooNarrow;
  if (harm.outcome === "inconclusive") return { ...harm, reason: `${fix} ${harm.reason}`.trim() };
  return { outcome: "survived", reason: fix, tally: sumOf([harm, ...fixed].flatMap(({ tally }) => tally ?? [])) };
}

/** The ruling that says best why too little was fixed, if that is so. */
function unfixedRuling(rulings: Ruling[], mustFix: MustFix): Ruling | undefined {
  const unfixed = rulings.filter(({ outcome }) => outcome !== "survived");
  if (mustFix === "any" && unfixed.length < rulings.length) return undefined;
  const decisive = mustFix === "all" ? "rejected" : "inconclusive";
  const best =
    unfixed.find(({ outcome }) => outcome === decisive) ?? unfixed.find(({ killedBy }) => killedBy) ?? unfixed[0];
  return best && { ...best, unfixed: rulings.flatMap(({ outcome }, at) => (outcome === "survived" ? [] : at)) };
}
