import pLimit from "p-limit";
import { counted } from "@/lib/base/wording";
import type { Try } from "./evidence";
import { explainMiss } from "./explain-miss";
import { Pool } from "./pool";
import type { Target } from "./sampler";
import { triesOf } from "./statistics";
import { describeCase, type Ruling, reasonOf, type Trial, tallyOf } from "./trial";

const REGRESSION_EVIDENCE = 100;
const MOST_UNREADABLE_SHARE = 0.1;
const TRIES_TO_READ = 4;

/** Replays the touched turns in rounds, until no turn is broken and an error rate well above live's is ruled out. */
export async function proveHarmless(trial: Trial, targets: Target[]): Promise<Ruling> {
  const rounds = new Map<Target, number>();
  const pools = groupsOf(targets).map((members) => new Pool(trial, members, rounds));
  // The more turns are looked at, the more often one of them looks broken by chance.
  const evidenceNeeded = REGRESSION_EVIDENCE * Math.max(1, targets.filter(isAnswer).length / 10);
  const rulings: Ruling[] = [];
  const rejection = (): Ruling | undefined => rulings.find(({ outcome }) => outcome === "rejected");

  async function replayOnce(target: Target): Promise<Ruling | undefined> {
    const round = (rounds.get(target) ?? 0) + 1;
    const tries = await trial.patched.first(target, round);
    rounds.set(target, round);
    const last = tries.at(-1);
    if (last?.result !== "miss") return undefined;
    if (last.isExpected && target.subject.kind === "passing") {
      trial.statuses.set(target.subject.id, "failure_back");
      return undefined;
    }
    for (const pool of pools) {
      const worse = await pool.findWorse();
      if (worse) return worse;
    }
    return explainMiss(trial, target, round, evidenceNeeded, () => rejection() !== undefined);
  }

  function isOwed(target: Target): boolean {
    const had = rounds.get(target) ?? 0;
    const isUnread = had < TRIES_TO_READ && triesOf(tallyOf(trial.patched.seen(target.subject))) === 0;
    return isUnread || had < trial.rigor.rounds[isAnswer(target) ? "answers" : "others"];
  }

  for (let due = targets; ; ) {
    let done = 0;
    await pLimit(trial.batch).map(due, async (target) => {
      if (rejection()) return;
      rulings.push(...[await replayOnce(target)].filter((ruling) => ruling !== undefined));
      await trial.progress("replaying", ++done, due.length);
    });
    const rejected = rejection();
    if (rejected) return rejected;

    const open = targets.filter(({ subject }) => !trial.statuses.has(subject.id));
    due = open.filter(isOwed);
    if (due.length > 0) continue;
    const doubt = rulings[0] ?? (await lackOfEvidence(trial, targets, open));
    if (doubt) return doubt;
    for (const pool of pools) {
      const standing = due.length > 0 ? "cleared" : await pool.standing();
      if (standing === "open") due = pool.readable();
      else if (standing !== "cleared") return standing;
    }
    if (due.length === 0)
      return { outcome: "survived", reason: "", tally: await new Pool(trial, targets, rounds).tally() };
  }
}

function unansweredActionsIn(tries: Try[]): string[] {
  return tries.flatMap((made) => (made.result === "inconclusive" && made.unansweredAction) || []);
}

function isAnswer({ subject }: Target): boolean {
  return subject.kind !== "passing" || subject.verdict.checked;
}

/**
 * Each group has to be no worse by itself. Goodbyes and hand-offs rarely miss, and the patch is expected to gain on
 * new questions, so either would hide a rise in wrong answers on past turns.
 */
function groupsOf(targets: Target[]): Target[][] {
  const past = targets.filter(({ subject }) => subject.kind !== "probe");
  const answers = (past.some(isAnswer) ? past : targets).filter(isAnswer);
  return past.every(isAnswer) ? [answers] : [answers, past];
}

async function lackOfEvidence(
  { live, patched, statuses }: Trial,
  targets: Target[],
  open: Target[],
): Promise<Ruling | undefined> {
  const undecided = (reason: string): Ruling => ({ outcome: "inconclusive", reason });
  const past = targets.filter(({ subject }) => subject.kind !== "probe");
  const counting = past.length > 0 ? past : targets;
  const unread = counting.filter(({ subject }) => triesOf(tallyOf(patched.seen(subject))) === 0);
  const why = ({ subject }: Target): string => reasonOf(patched.seen(subject), "inconclusive");
  if (unread[0] && unread.length > MOST_UNREADABLE_SHARE * counting.length) {
    const share = `${unread.length} of ${counted(counting.length, "turn")}`;
    return undecided(`${share} that it touches could not be replayed and judged. ${why(unread[0])}`);
  }
  // Where only the patched version cannot be judged, the patch is the cause, and may hide harm that way.
  for (const target of unread) {
    if (tallyOf(await live.first(target, TRIES_TO_READ)).passes < TRIES_TO_READ) continue;
    return undecided(`It changes ${describeCase(target.subject)} in a way that could not be judged. ${why(target)}`);
  }
  for (const target of targets) {
    const [action] = unansweredActionsIn(patched.seen(target.subject));
    if (!action || unansweredActionsIn(await live.first(target, TRIES_TO_READ)).includes(action)) continue;
    return undecided(`On ${describeCase(target.subject)} it calls ${action}, which the live version does not.`);
  }
  if (open.some(({ subject }) => tallyOf(patched.seen(subject)).passes > 0)) return undefined;
  if (targets.some(({ subject }) => statuses.get(subject.id) === "failure_back")) return undefined;
  return undecided("No turn that it touches passes on the live version, so harm would not show.");
}
