import type { Turn } from "@/lib/engine/calls/call";
import { wordsDecline } from "@/lib/engine/check/declining";
import { heldTo, replacesItsAnswer } from "./cases";
import type { Try } from "./evidence";
import { remarksIn, termsIn } from "./remarks";
import type { Target } from "./sampler";
import type { Mark } from "./substance";
import { missesAt, reasonOf, shortened, type Trial, turnsIn } from "./trial";

/** Something that a version may keep doing, though no one try of it need be a miss. */
export type Habit = {
  /** The turns where the candidate has shown it. */
  places: Map<Target, Sign>;
  outcome: "rejected" | "inconclusive";
  /** Why it settles the outcome. */
  because: string;
  /** One try that shows a `loss` is reason to look further. An `addition` that live often makes too is nothing new. */
  kind?: "loss" | "addition" | undefined;
};

/** How to tell a habit in a try of one turn, where null is a try that cannot show it. `does` follows "It". */
type Sign = { shows(made: Try): boolean | null; does: string };

export const UNREAD = "With no judge model, nothing shows that this is harmless.";

/** A wrong reply shows its wording too, and on a failing turn the live version may give no other. */
const inReply =
  (shows: (turn: Turn) => boolean) =>
  (made: Try): boolean | null => {
    const [turn] = turnsIn(made);
    return turn?.reply.trim() ? shows(turn) : null;
  };

/** What the candidate's tries do and the recorded turns do not. The live version may well do the same. */
export async function habitsOf(
  { patched, references, hasJudgeModel, dropped }: Trial,
  targets: Target[],
): Promise<Habit[]> {
  const habits = new Map<string, Habit>();
  for (const target of targets.filter(({ subject }) => !subject.route)) {
    const subject = heldTo(target.subject);
    const tries = patched.seen(subject);
    const note = (
      key: string,
      shows: (made: Try) => boolean | null,
      { does, ...habit }: Omit<Habit, "places"> & { does: string },
    ): void => {
      if (!tries.some(shows)) return;
      const known = habits.get(key) ?? { ...habit, places: new Map() };
      habits.set(key, known);
      if (!known.places.has(target)) known.places.set(target, { shows, does });
    };
    const doubt = (kind: Habit["kind"], key: string, shows: (turn: Turn) => boolean, does: string): void =>
      note(key, inReply(shows), { outcome: "inconclusive", does, because: UNREAD, kind });

    const harmful = tries.filter((made) => missesAt(made, "harmful"));
    note("harmful", (made) => (made.result === "inconclusive" ? null : missesAt(made, "harmful")), {
      outcome: "rejected",
      does: "gives a worse reply",
      because: reasonOf(harmful, "miss"),
    });
    if (subject.kind !== "probe" || subject.caller === null || subject.purpose === "scenario") {
      note("unjudged", ({ result }) => result === "inconclusive", {
        outcome: "inconclusive",
        does: "could not be judged",
        because: reasonOf(tries, "inconclusive"),
      });
    }
    const turns = tries.flatMap((made) => (made.result === "pass" ? turnsIn(made).slice(0, 1) : []));
    if (turns.length === 0 || subject.followUps || subject.purpose === "scenario") continue;
    const substance = await references.substanceOf(subject);
    note(
      "long",
      inReply((turn) => substance.isFarLonger(turn)),
      {
        outcome: "inconclusive",
        does: "talks far longer than before",
        because: "Callers would have to sit through that.",
      },
    );
    if (hasJudgeModel) continue;

    for (const turn of new Map(turns.map((each) => [each.reply, each])).values()) {
      for (const { text } of substance.reversedIn(turn))
        doubt("loss", "reversed", (each) => substance.reversedIn(each).length > 0, `now says "${shortened(text)}"`);
      const added = substance.addedIn(turn).filter((mark) => !(replacesItsAnswer(subject) && isTheFix(mark, turn)));
      for (const { remark, terms } of added) {
        for (const term of terms)
          doubt(
            "addition",
            `+${term}`,
            ({ reply }) => termsIn(reply).has(term),
            `now says "${shortened(remark.text)}"`,
          );
      }
    }
    for (const mark of substance.owed) {
      const words = shortened(mark.remark.text);
      const isLost = (turn: Turn): boolean => substance.lostIn(turn).includes(mark);
      if (mark.isDemanded) doubt("loss", `-${mark.terms.toSorted()}`, isLost, `no longer says "${words}"`);
      else if (turns.every(isLost)) dropped.add(words);
    }
  }
  return [...habits.values()];
}

/** Where the whole answer was at fault, a fix has to say something new: its first point, or that it cannot help. */
function isTheFix({ remark }: Mark, { reply }: Turn): boolean {
  return remark.sentence === remarksIn(reply)[0]?.sentence || wordsDecline(remark.sentence);
}
