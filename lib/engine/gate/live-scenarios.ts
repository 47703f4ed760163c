import { once } from "@/lib/base/once";
import { blameCall } from "@/lib/engine/blame/check-call";
import type { Call } from "@/lib/engine/calls/call";
import { isUnmetCondition } from "@/lib/engine/check/goals/scenario-faults";
import type { Fault } from "@/lib/engine/check/verdict";
import { MANNERS } from "@/lib/engine/converse/manners";
import type { ScenarioTry, Stage } from "@/lib/engine/converse/try-scenario";
import { tryScenario } from "@/lib/engine/converse/try-scenario";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Case } from "./cases";
import { caseAt } from "./cases";
import type { Ending } from "./ending";
import type { Endings } from "./endings";
import type { Miss } from "./evidence";
import { UNREAD } from "./habits";
import { asksOtherwise, questionIn } from "./remarks";
import { Substance } from "./substance";
import { shortened } from "./trial";

const TRIES_TO_PASS = 2;

/** The numbers of these tries lie past those of any sampler's, and begin with the plain manner. */
const FIRST_TRY = 1_000 * Object.keys(MANNERS).length;

const LEFT_OUT: Miss[] = ["dropped_call", "no_answer", "left_open", "lost_goal"];

/** A fixed line that was meant for one question has gone to another, and so has each line after it. */
function linesShift(reference: Call, { turns }: Call): boolean {
  return turns.some(({ reply }, at) => {
    const before = reference.turns[at]?.reply ?? "";
    return questionIn(before).length > 0 && questionIn(reply).length > 0 && asksOtherwise(reply, before);
  });
}

const goesAstray = (found: Fault): boolean =>
  isUnmetCondition(found) || found.failureType === "missed_escalation" || found.failureType === "wrong_transition";

/**
 * A scenario's conditions are seldom all that matters in it. So each version's conversation is also held to one that
 * the live version had, as it would be to a recorded call. The live version's own tries are too, which evens out chance.
 */
export class LiveScenarios {
  private readonly played = new Map<string, Promise<Case | undefined>>();

  constructor(
    private readonly live: Agent,
    private readonly stage: Stage,
    private readonly endings: Endings,
  ) {}

  /** Undefined where the live version goes astray in the scenario, and so is nothing to go by. */
  async compare(version: Agent, asked: Case, { call, verdicts }: ScenarioTry): Promise<Ending | undefined> {
    const subject = await once(this.played, asked.id, () => this.play(asked));
    if (!subject) return undefined;
    const ending = await this.endings.of(
      { live: this.live, version, subject, route: subject.recorded },
      call,
      verdicts,
    );
    // A caller with a brief makes up other details each time.
    if (!call.scenario?.says)
      return { ...ending, faults: ending.faults.filter(({ miss }) => miss !== "altered_call" && miss !== "no_answer") };
    const [omission] = ending.faults.filter(({ miss }) => LEFT_OUT.includes(miss));
    if (omission && ending.faults.every(({ miss }) => LEFT_OUT.includes(miss)) && linesShift(subject.call, call))
      return {
        ...ending,
        faults: [],
        doubt: `It asks another question, which the scenario's lines do not answer. ${omission.reason}`,
      };
    return this.stage.judge.model ? ending : { ...ending, doubt: ending.doubt ?? this.otherWords(subject, call) };
  }

  /** A conversation with a wrong answer or a skipped step still shows what else has to get done. */
  private async play({ call: { scenario }, id }: Case): Promise<Case | undefined> {
    let best: ScenarioTry | undefined;
    for (let tried = 0; scenario && tried < TRIES_TO_PASS && best?.outcome !== "pass"; tried++) {
      const made = await tryScenario(this.live, scenario, FIRST_TRY * (tried + 1), this.stage);
      if (made.verdicts.length > 0 && !made.verdicts.flatMap(({ findings }) => findings).some(goesAstray)) best = made;
    }
    return best && { ...caseAt(blameCall(this.live, best.call, best.verdicts), 0), id };
  }

  /** With no model to read it, a reply that adds or drops something is in doubt, as it is on a recorded turn. */
  private otherWords(reference: Case, { turns }: Call): string | undefined {
    for (const [at, turn] of turns.slice(0, reference.call.turns.length).entries()) {
      const subject = caseAt(reference, at);
      const substance = new Substance(subject, subject.recorded.reply, this.live.workflow);
      const [added, lost] = [substance.addedIn(turn)[0], substance.lostIn(turn).find(({ isDemanded }) => isDemanded)];
      const change = added
        ? `now says "${shortened(added.remark.text)}"`
        : lost && `no longer says "${shortened(lost.remark.text)}"`;
      if (change) return `It ${change}. ${UNREAD}`;
    }
    return undefined;
  }
}
