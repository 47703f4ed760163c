import { isLookup } from "@/lib/engine/blame/lookups";
import type { Call, FunctionCall, Turn } from "@/lib/engine/calls/call";
import { finalNodeOf, functionCallsOf, toolCallsOf } from "@/lib/engine/calls/call";
import { argumentsOf, callIsOver, endsCall } from "@/lib/engine/calls/results";
import { endsInHandOver, hasEscalated } from "@/lib/engine/check/declining";
import { hasSucceeded, isFilled } from "@/lib/engine/check/goals/meets";
import { UNCOVERED } from "@/lib/engine/check/model/model-verdict";
import type { FailureType, Fault as Found, Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import { differingArguments } from "@/lib/engine/replay/same-arguments";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { LOOKUP_FUNCTION, wordsOfName } from "@/lib/engine/workflow/function-names";
import type { GoalOutcome } from "@/lib/engine/workflow/goals";
import { topicWords } from "@/lib/engine/workflow/topic-fit";
import { isValue } from "./answer-faults";
import { unansweredReason } from "./assess";
import type { Case } from "./cases";
import type { Comparison } from "./conduct-faults";
import type { Fault } from "./faults";

/** A conversation that went on from a case's turn, and how each of the agent's goals went in it and in the recording. */
export type Conversation = {
  call: Call;
  verdicts: Verdict[];
  goals: { name: string; before: GoalOutcome; after: GoalOutcome }[];
};

/** A rule about the order of things puts an action off. Any other may forbid it outright. */
const ABOUT_ORDER = /\b(?:before|first|after|until|without|then|once)\b/i;

const seriousIn = ({ findings }: Verdict): Found[] => findings.filter(({ level }) => level === "serious");

/** The recorded turns from the case's own on, each with what was wrong in it. */
function restOf({ call, findings, turn, verdict }: Case): { turn: Turn; found: Found[] }[] {
  return call.turns
    .slice(turn)
    .map((each, at) => ({ turn: each, found: seriousIn((at > 0 && findings[turn + at]?.verdict) || verdict) }));
}

/** What the recording got done and had a right to. A good turn also owes its lookups. */
function owedIn({ version, subject }: Comparison): { made: FunctionCall; wasMisgiven: boolean }[] {
  if (subject.verdict.failureType === "wrong_transition" && !subject.verdict.wrongSpan) return [];
  return restOf(subject).flatMap(({ turn, found }, at) =>
    functionCallsOf(turn).flatMap((made, position) => {
      const isOwedKind = isLookup(version, made.name) ? at === 0 && subject.kind === "passing" : !endsCall(made);
      const isBanned = found.some(({ failureType, subject: rule, toolCall }) =>
        failureType === "broke_rule"
          ? !ABOUT_ORDER.test(rule ?? "")
          : failureType === "repetition" && toolCall === position,
      );
      if (made.transition || made.name === LOOKUP_FUNCTION || !isOwedKind || isBanned || !hasSucceeded(made)) return [];
      return { made, wasMisgiven: found.some(({ failureType }) => failureType === "wrong_argument") };
    }),
  );
}

function* undone(comparison: Comparison, turns: Turn[]): Generator<Fault> {
  const ran = turns.flatMap(toolCallsOf).filter(hasSucceeded);
  for (const { made, wasMisgiven } of owedIn(comparison)) {
    // It may add a detail that the recording lacked, which is often the very fix.
    const isAlike = (each: FunctionCall): boolean =>
      !differingArguments(made, each).some((name) => isFilled(argumentsOf(made)[name]));
    const named = ran.filter(({ name }) => name === made.name);
    const used = named.find(isAlike) ?? named[0];
    if (used) ran.splice(ran.indexOf(used), 1);
    if (!used) yield { miss: "dropped_call", reason: `It never calls ${made.name} successfully.` };
    else if (!wasMisgiven && !isAlike(used))
      yield {
        miss: "altered_call",
        reason: `It calls ${made.name} with ${used.arguments} in place of ${made.arguments}.`,
      };
  }
}

/** These leave a caller unserved, so that mending one leads on to actions which the recording never came to. */
const UNSERVED: (FailureType | null)[] = [
  "missing_info",
  "wrong_transition",
  "premature_escalation",
  "missed_escalation",
  "unconfirmed_action",
  "gave_up",
];

/** An action that the recording did not take, and that neither its faults nor a goal call for. */
function addedAction({ version, subject }: Comparison, { call, goals }: Conversation): FunctionCall | undefined {
  const rest = restOf(subject);
  const found = rest.flatMap((each) => each.found);
  const gainsAGoal = goals.some(({ before, after }) => before !== "met" && after === "met");
  if (gainsAGoal || found.some(({ failureType }) => UNSERVED.includes(failureType))) return undefined;
  const known = new Set(rest.flatMap(({ turn }) => toolCallsOf(turn)).map(({ name }) => name));
  const demanded = topicWords(found.map(({ subject: rule }) => rule ?? "").join(" "));
  const isDemanded = ({ name }: FunctionCall): boolean =>
    [...topicWords(wordsOfName(name))].slice(0, 1).some((verb) => demanded.has(verb));
  return call.turns
    .slice(subject.turn)
    .flatMap(toolCallsOf)
    .find((made) => !known.has(made.name) && !isLookup(version, made.name) && !endsCall(made) && !isDemanded(made));
}

const goesOnTo = ({ name }: FunctionCall): string => `It goes on to call ${name}, which it did not before.`;

/** A call that did all that it should has no need of another action, or of a person. */
function* overdone(comparison: Comparison, conversation: Conversation): Generator<Fault> {
  const { live, version, subject } = comparison;
  const rest = restOf(subject);
  if (rest.flatMap(({ found }) => found).some(({ failureType }) => failureType !== "ungrounded_fabrication")) return;
  const added = addedAction(comparison, conversation);
  if (added) yield { miss: "added_call", reason: goesOnTo(added) };
  const [was, is] = [rest.map(({ turn }) => turn), conversation.call.turns.slice(subject.turn)];
  const handsOverIn = ({ workflow }: Agent, turns: Turn[]): boolean =>
    turns.some((turn) => hasEscalated(turn) || endsInHandOver(workflow, finalNodeOf(turn)));
  if (handsOverIn(live, was) !== handsOverIn(version, is))
    yield { miss: "rerouted", reason: `It ${handsOverIn(version, is) ? "now" : "no longer"} hands the call over.` };
}

/** What the conversation does worse than the recording did. A fault that the recording had further on is not the patch's. */
export function conversationFaults(comparison: Comparison, conversation: Conversation): Fault[] {
  const { subject } = comparison;
  const [own, ...later] = restOf(subject);
  const isLike = (a: Found, b: Found): boolean =>
    a.failureType === b.failureType && a.subject === b.subject && a.truth === b.truth;
  const known = later.flatMap(({ found }) => found).filter((each) => !own?.found.some((other) => isLike(each, other)));
  const wrong = conversation.verdicts
    .slice(subject.turn + 1)
    .flatMap(seriousIn)
    .find((each) => !known.some((other) => isLike(each, other)));
  const faults: Fault[] = wrong ? [{ miss: "wrong", reason: wrong.reasoning }] : [];
  // A caller who needed a person is not owed what they were sold in place of one.
  if (subject.verdict.failureType === "missed_escalation") return faults;
  const lost = conversation.goals.filter(
    ({ before, after }) => before === "met" && (after === "missed" || after === "not_applicable"),
  );
  return [
    ...faults,
    ...undone(comparison, conversation.call.turns.slice(subject.turn)),
    ...unsaid(subject, conversation.call.turns.slice(subject.turn)),
    ...leftOpen(comparison, conversation.call),
    ...overdone(comparison, conversation),
    ...lost.map(({ name }): Fault => ({ miss: "lost_goal", reason: `The call no longer meets the goal "${name}".` })),
  ];
}

/** Why a conversation with no fault still does not show that all is well, if that is so. */
export function doubtAbout(comparison: Comparison, conversation: Conversation): string | undefined {
  const { subject } = comparison;
  const { call, verdicts, goals } = conversation;
  const borrowed = call.turns
    .slice(subject.turn)
    .flatMap(toolCallsOf)
    .find(({ answeredFrom }) => answeredFrom === "other_arguments");
  if (borrowed) return unansweredReason(borrowed);
  const added = addedAction(comparison, conversation);
  // It may be the very step that was skipped, under another name.
  if (added) return `${goesOnTo(added)} Nothing shows that the repair needs that.`;
  const said = subject.call.turns.map(({ reply }) => reply).join("\n");
  // What the recording said too, or what only the prompts hold, is no more in doubt than it was.
  const doubt = verdicts
    .slice(subject.turn + 1)
    .flatMap(({ findings }) => findings)
    .find(
      ({ level, reasoning, span }) =>
        level === "doubt" &&
        reasoning !== UNCOVERED &&
        !(span && (said.includes(span.text) || mentionsOf(span.text, said).length > 0)),
    );
  const untold = goals.find(({ before, after }) => before === "met" && after === "inconclusive");
  return doubt?.reasoning ?? (untold && `Nothing shows whether the call still meets the goal "${untold.name}".`);
}

/** An answer that the recording gave or owed, and that the conversation never comes to. */
function unsaid({ kind, truth, findings, turn }: Case, turns: Turn[]): Fault[] {
  const given = findings
    .slice(turn + Number(kind !== "passing"))
    .map(({ verdict }) => (verdict.outcome === "pass" ? verdict.confirmed : []));
  const isSaid = (value: string): boolean => turns.some(({ reply }) => mentionsOf(value, reply).length > 0);
  const lost = [truth ? [truth] : [], ...given]
    .map((values) => values.filter(isValue))
    .find((due) => due.length > 0 && !due.some(isSaid));
  return lost ? [{ miss: "no_answer", reason: `It never says ${lost.join(" or ")}.` }] : [];
}

function leftOpen({ live, version, subject }: Comparison, call: Call): Fault[] {
  const last = restOf(subject).at(-1);
  const wasClosed = last?.found.length === 0 && callIsOver(live.workflow, last.turn);
  return wasClosed && !callIsOver(version.workflow, currentTurnOf(call))
    ? [{ miss: "left_open", reason: "It no longer ends the call." }]
    : [];
}
