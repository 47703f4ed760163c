import { required } from "@/lib/base/invariant";
import { type Call, finalNodeOf, pathOf, type Step, type Turn } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import type { ChatMessage, ChatRequest } from "@/lib/engine/models/chat-model";
import { promptNodesOf } from "@/lib/engine/workflow/graph";
import { renderTemplate } from "@/lib/engine/workflow/template";
import type { Agent } from "./agent";
import { functionsOn, type NodeFunction } from "./functions";
import { recordingInstructionsFor } from "./recorded-audio";

/** The request that Dograh sends next, for a call whose last turn holds the steps taken so far. */
export function buildRequest(agent: Agent, call: Call, now: Date): ChatRequest {
  const turn = currentTurnOf(call);
  const time = timeOf(call, now);
  const prompts = promptNodesOf(agent.workflow, finalNodeOf(turn)).map((node) =>
    renderTemplate(node.data.prompt ?? "", call.context, time),
  );
  const system = [...prompts, recordingInstructionsFor(prompts.at(-1) ?? "")].filter(Boolean).join("\n\n");
  const tools = offeredFunctions(agent, nodesInScope(call)).map(({ offered }) => offered);
  return {
    messages: [{ role: "system", content: system }, ...historyOf(agent, call, time)],
    ...(tools.length > 0 && { tools }),
  };
}

export function currentTurnOf(call: Call): Turn {
  return required(call.turns.at(-1), "a turn in progress");
}

/** Prompts are rendered at the time of the call, so that "today" means what it meant then. */
export function timeOf(call: Call, now: Date): Date {
  return new Date(currentTurnOf(call).at ?? call.startedAt ?? now);
}

/** The nodes whose functions still answer: a voice call never forgets one, and a text chat does after each turn. */
export function nodesInScope(call: Call): string[] {
  return (call.channel === "voice" ? call.turns : call.turns.slice(-1)).flatMap(pathOf);
}

/** A node with no functions leaves the previous node's list in the request. */
function offeredFunctions(agent: Agent, scope: string[]): NodeFunction[] {
  for (const node of scope.toReversed()) {
    const functions = functionsOn(agent, node);
    if (functions.length > 0) return functions;
  }
  return [];
}

function historyOf(agent: Agent, call: Call, time: Date): ChatMessage[] {
  // A plain transcript can start with the caller, but the model had already seen the greeting.
  const greeting = call.turns[0]?.caller === null ? null : greetingOf(agent.workflow, call.context);
  const opening: ChatMessage[] = greeting
    ? [{ role: "assistant", content: renderTemplate(greeting, call.context, time) }]
    : [];
  return opening.concat(
    call.turns.flatMap(({ caller, steps }): ChatMessage[] => [
      ...(caller === null ? [] : [{ role: "user" as const, content: caller }]),
      ...steps.flatMap(messagesOf),
    ]),
  );
}

function messagesOf({ text, calls }: Step): ChatMessage[] {
  return [
    ...(text === "" ? [] : [{ role: "assistant" as const, content: text }]),
    ...calls.flatMap(({ id, name, arguments: input, result }): ChatMessage[] => [
      { role: "assistant", tool_calls: [{ id, type: "function", function: { name, arguments: input } }] },
      { role: "tool", content: result, tool_call_id: id },
    ]),
  ];
}
