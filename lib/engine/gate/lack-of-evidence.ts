import { counted } from "@/lib/base/wording";
import type { Try } from "./evidence";
import type { Target } from "./sampler";
import { describeCase, isEvidence, missesAt, type Ruling, reasonOf, type Trial } from "./trial";

/** The most turns that may give no reply to judge, and that may show nothing for any reason. */
const MOST_SHARE = { unanswered: 0.1, useless: 1 / 3 };
const LIVE_TRIES = 4;

const undecided = (reason: string): Ruling => ({ outcome: "inconclusive", reason });

function unansweredActionsIn(tries: Try[]): string[] {
  return tries.flatMap((made) => (made.result === "inconclusive" && made.unansweredAction) || []);
}

/** A turn that both versions get wrong or leave empty, or that cannot be judged, would not show harm. */
function showsNothing({ patched, statuses }: Trial, { subject }: Target): boolean {
  const status = statuses.get(subject.id);
  return status !== "failure_back" && (status === "already_failing" || !patched.seen(subject).some(isEvidence));
}

/** Why turns of which none broke still do not show that the candidate is harmless, if that is so. */
export async function lackOfEvidence(trial: Trial, targets: Target[]): Promise<Ruling | undefined> {
  const { live, patched } = trial;
  const past = targets.filter(({ subject }) => subject.kind !== "probe");
  const questions = targets.filter(({ subject }) => !subject.purpose);
  const counting = [past, questions].find((each) => each.length > 0) ?? targets;
  const useless = counting.filter((target) => showsNothing(trial, target));
  const unanswered = useless.filter(({ subject }) => {
    const tries = patched.seen(subject);
    return !tries.some((made) => made.result === "miss" && !missesAt(made, "silent"));
  });
  const share = (some: Target[]): string => `${some.length} of ${counted(counting.length, "turn")} that it touches`;
  if (unanswered[0] && unanswered.length > MOST_SHARE.unanswered * counting.length) {
    const why = reasonOf(patched.seen(unanswered[0].subject), "inconclusive") || "Both versions gave empty replies.";
    return undecided(`${share(unanswered)} could not be replayed and judged. ${why}`);
  }
  if (useless.length > MOST_SHARE.useless * counting.length)
    return undecided(`${share(useless)} go wrong on the live version too, so harm would not show there.`);
  for (const target of targets) {
    const [action] = unansweredActionsIn(patched.seen(target.subject));
    const count = Math.max(LIVE_TRIES, patched.depth(target));
    if (!action || unansweredActionsIn(await live.first(target, count)).includes(action)) continue;
    return undecided(`On ${describeCase(target.subject)} it calls ${action}, which the live version does not.`);
  }
  return undefined;
}
