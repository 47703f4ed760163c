import { counted } from "@/lib/base/wording";
import { toolCallsOf } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { libraryFor } from "@/lib/engine/replay/library";
import { findNode } from "@/lib/engine/workflow/graph";
import type { Entered } from "./blind-spots";
import { blindSpotsOf, namesOf, quoted, thoseThatApply } from "./blind-spots";
import { replacesItsAnswer } from "./cases";
import type { Caveat, CellStatus } from "./evidence";
import type { Entry } from "./plan";
import { depthOf } from "./prove-harmless";
import { routeName } from "./risky-changes";
import { missRateOf, triesOf } from "./statistics";
import { rewordings } from "./too-narrow";
import type { Trial } from "./trial";
import { countedGuards, describeCase, reasonOf, tallyOf, turnsIn } from "./trial";
import { untriedRoutes } from "./untested";

function aboutTheCalls({ guards }: Entry, { chosen }: Trial): Entered[] {
  const past = guards.filter(({ subject }) => subject.kind === "passing");
  return [
    [
      past.length === 0,
      "no_good_turns",
      "No good past turn reaches this change, so only new questions were checked for harm.",
    ],
    [
      past.length > 0 && past.every(({ subject }) => subject.call.simulated),
      "simulated_only",
      "Every call replayed was simulated; none came from a real caller.",
    ],
    [
      chosen && chosen.calls.size < chosen.of,
      "calls_left_out",
      `It was tried on ${chosen?.calls.size} of ${counted(chosen?.of ?? 0, "call")}: those pinned or fixed before, ` +
        "one for each route and tool, and as many of the newest as the limit for one repair covers.",
    ],
  ];
}

function aboutTheFix(entry: Entry, trial: Trial): Entered[] {
  const stillWrong = entry.failing.filter(({ subject }) => trial.statuses.get(subject.id) === "still_wrong").length;
  const fixed = entry.fixes
    .flat()
    .filter(({ subject }) => trial.statuses.get(subject.id) === "fixed" && subject.caller && !subject.purpose);
  const { right, wrong } = rewordings(entry, trial, fixed);
  return [
    [stillWrong, "still_wrong", `It leaves ${counted(stillWrong, "wrong answer")} unfixed.`],
    [wrong.length, "one_wording", `Asked in ${counted(wrong.length, "other way")}, it is still wrong.`],
    [
      fixed.length > 0 && right.length + wrong.length === 0,
      "one_wording",
      "Only the callers' exact words were tried. Other wordings may still go wrong.",
    ],
    [
      !trial.hasJudgeModel && fixed.some(({ subject }) => replacesItsAnswer(subject)),
      "unread",
      "No judge model read the reply that replaces the wrong answer. Read it before you promote.",
    ],
  ];
}

function aboutConversations({ failing, guards }: Entry, { patched }: Trial): Entered[] {
  const tries = [...failing, ...guards].flatMap(({ subject }) => patched.seen(subject));
  const simulated = tries.filter(({ wentOnWith }) => wentOnWith === "simulated").length;
  const strayed = tries.reduce((sum, made) => sum + (made.strayed ?? 0), 0);
  const written = tries
    .flatMap(turnsIn)
    .flatMap(toolCallsOf)
    .flatMap(({ name, answeredFrom }) => (answeredFrom === "written" ? name : []));
  return [
    [
      simulated,
      "simulated_callers",
      `In ${counted(simulated, "try", "tries")} the call went differently from its recording, so a simulated caller finished it.`,
    ],
    [
      strayed,
      "simulated_callers",
      `${counted(strayed, "conversation was", "conversations were")} dropped, because the simulated caller did not keep to its brief.`,
    ],
    [
      written.length,
      "made_up",
      `A model made up answers of ${quoted(written)}. Check that the real tool takes what the patch gives it.`,
    ],
  ];
}

/** The good turn that it missed most often, where the live version was not seen to miss as often. */
function aboutSlips({ guards }: Entry, { live, patched }: Trial): Entered[] {
  const slips = guards
    .map(({ subject }) => ({ subject, mine: tallyOf(patched.seen(subject)) }))
    .filter(
      ({ subject, mine }) => subject.kind !== "probe" && missRateOf(mine) > missRateOf(tallyOf(live.seen(subject))),
    )
    .sort((a, b) => missRateOf(b.mine) - missRateOf(a.mine));
  return slips
    .slice(0, 1)
    .map(({ subject, mine }) => [
      !patched.seen(subject).some((made) => made.result === "miss" && made.isExpected),
      "slips",
      `It sometimes went wrong on ${counted(slips.length, "good turn")}, too seldom to tell from chance. The worst is ${describeCase(subject)}, ` +
        `in ${mine.misses} of ${triesOf(mine)} tries. ${reasonOf(patched.seen(subject), "miss")}`,
    ]);
}

/** What a survivor's evidence rules out, and what it does not cover. */
export function caveatsOf(live: Agent, entry: Entry, trial: Trial): Caveat[] {
  const { patched, statuses, rigor } = trial;
  const { agent, guards, difference } = entry;
  const turns = countedGuards(guards, trial);
  const countOf = (status: CellStatus): number => turns.filter(({ id }) => statuses.get(id) === status).length;
  const unchecked = turns.filter((subject) => {
    const passes = patched.seen(subject).filter((made) => made.result === "pass");
    return (
      subject.kind === "passing" &&
      passes.length > 0 &&
      !passes.some(({ checked }) => checked) &&
      depthOf(subject) === "answers"
    );
  }).length;
  const untried = untriedRoutes(entry, trial).map((edge) => routeName(agent.workflow, edge));
  const documentsOn = ({ workflow }: Agent, id: string): string =>
    String(findNode(workflow, id)?.data.document_uuids ?? "");
  const redocumented = difference.changedNodes.filter(
    (id) => documentsOn(agent, id) !== documentsOn(live, id) && !libraryFor(agent, documentsOn(agent, id).split(",")),
  );
  const [wrongOnBoth, errors] = [countOf("already_failing"), countOf("error")];
  return [
    ...blindSpotsOf(live, entry, trial),
    ...thoseThatApply([
      ...aboutTheCalls(entry, trial),
      ...aboutTheFix(entry, trial),
      ...aboutSlips(entry, trial),
      ...aboutConversations(entry, trial),
      [
        wrongOnBoth,
        "no_evidence",
        `${counted(wrongOnBoth, "turn")} went wrong on the live version too, so harm would not show there.`,
      ],
      [errors, "no_evidence", `${counted(errors, "turn")} could not be replayed and judged.`],
      [untried.length, "untried_route", `No replayed call went along ${quoted(untried)}.`],
      [
        unchecked,
        "unread",
        `In ${counted(unchecked, "turn")} no fact could be checked, so the new reply was only compared with the recorded one.`,
      ],
      [
        redocumented.length,
        "documents",
        `Lookups on ${namesOf(agent, redocumented)} searched Regraft's documents. Check that the documents in Dograh say the same.`,
      ],
      [
        true,
        "depth",
        `Each good answer was tried at least ${rigor.tries.answers} times, and goodbyes, small talk and new questions ` +
          `${rigor.tries.others} times. That is enough to catch a common mistake, but can miss a rare one.`,
      ],
    ]),
  ];
}
