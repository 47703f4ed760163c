import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { LIMITS } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import type { Call, FunctionCall, Turn } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { argumentsOf, endsCall, TIMED_OUT_RESULT, wasUnavailable } from "@/lib/engine/calls/results";
import type { Scenario } from "@/lib/engine/calls/scenario";
import { scenarioSchema, writtenSampleSchema } from "@/lib/engine/calls/scenario";
import { outcomeOf } from "@/lib/engine/check/goals/goal-outcomes";
import { hasSucceeded } from "@/lib/engine/check/goals/meets";
import { onlyReads } from "@/lib/engine/check/tool-results";
import type { Agent } from "@/lib/engine/replay/agent";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { briefFromCall } from "./brief-from-call";
/**
 * A call as a test: the caller's own lines, or a brief from which a simulated caller makes the same call. It expects
 * what the call got done in the turns that went right, and each goal that it met.
 */
export function scenarioFromCall(
  { workflow, goals = [] }: Pick<Agent, "workflow" | "goals">,
  call: Call,
  { name, form, wrongTurns = [] }: { name: string; form: "says" | "caller"; wrongTurns?: number[] },
): Scenario {
  const ran = (turns: Turn[]): FunctionCall[] =>
    turns.flatMap(toolCallsOf).filter((made) => made.name !== LOOKUP_FUNCTION && !endsCall(made));
  const deeds = ran(call.turns.filter((_, at) => !wrongTurns.includes(at))).filter(
    (made) => !onlyReads(made) && hasSucceeded(made),
  );
  const met = goals.filter((goal) => outcomeOf(goal, call, workflow) === "met").map((goal) => goal.met);
  const expect = [
    ...new Map(
      [...deeds.map(({ name: tool }) => ({ tool })), ...met].map((each) => [JSON.stringify(each), each]),
    ).values(),
  ];
  const toolSamples = ran(call.turns)
    .filter(
      (made) =>
        made.result !== TIMED_OUT_RESULT && !wasUnavailable(made) && (made.answeredFrom ?? "sample") === "sample",
    )
    .map((made) =>
      writtenSampleSchema.parse({
        name: made.name,
        arguments: argumentsOf(made),
        result: jsonOrUndefined(made.result) ?? made.result,
      }),
    );
  // A log may give any text as its date, for which this is null.
  const startedAt = new Date(call.startedAt ?? "").toJSON();
  const { lines, characters, conditions } = LIMITS.scenario;
  const says = call.turns.flatMap(({ caller }) => caller?.trim().slice(0, characters) || []).slice(0, lines);
  if (says.length === 0) throw new Refusal("The caller says nothing in this call, so there is nothing to play.");
  return {
    name,
    ...(form === "says" ? { says } : { caller: briefFromCall(call) }),
    ...(Object.keys(call.context).length > 0 && { context: call.context }),
    ...(expect.length > 0 && { expect: expect.slice(0, conditions) }),
    ...(toolSamples.length > 0 && { toolSamples }),
    ...(scenarioSchema.shape.startedAt.safeParse(startedAt).success && { startedAt }),
  };
}
