import { jsonOrUndefined } from "@/lib/base/json-or-undefined";
import { isRecord } from "@/lib/base/parse-json";
import type { Call, FunctionCall, Step } from "@/lib/engine/calls/call";
import { finalNodeOf } from "@/lib/engine/calls/call";
import type { ChatMessage, ChatRequest } from "@/lib/engine/models/chat-model";
import { ModelError } from "@/lib/engine/models/errors";
import { jsonIn } from "@/lib/engine/models/json-in";
import { extractionPromptOf, hintOf, variablesOf } from "@/lib/engine/workflow/extraction";
import { findNode } from "@/lib/engine/workflow/graph";
import { pythonJson } from "@/lib/engine/workflow/python-json";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";
import { renderTemplate } from "@/lib/engine/workflow/template";
import { currentTurnOf, timeOf } from "./build-request";
import type { Player } from "./play-turn";

// Dograh's own wording, which the model must see unchanged.
const TASK =
  "You are an assistant tasked with extracting structured data from the conversation. Return ONLY a valid JSON object " +
  "with the requested variables as top-level keys. Do not wrap the JSON in markdown.";

const LONGEST_RESULT = 2_000;

/** Dograh shows an HTTP tool's body alone, and any other result without its status. */
function shownOf({ result }: FunctionCall): string {
  const value = jsonOrUndefined(result);
  if (!isRecord(value) || !("status" in value || "data" in value)) return result;
  const { status: _, status_code: __, ...rest } = value;
  return pythonJson("data" in rest ? rest.data : rest);
}

function resultsOf({ calls }: Step): string[] {
  return calls.flatMap((made) =>
    made.transition ? [] : `[Tool Response: ${made.name}]\n${shownOf(made).slice(0, LONGEST_RESULT)}`,
  );
}

/** Dograh's extraction requests for a call: one each time that it leaves a node which extracts, or ends on one. */
export function extractionRequests(
  workflow: Workflow,
  call: Call,
  now: Date,
): { node: WorkflowNode; request: ChatRequest }[] {
  const history: string[] = [];
  const requests: ReturnType<typeof extractionRequests> = [];
  function leave(id: string): void {
    const node = findNode(workflow, id);
    if (!node || variablesOf(node).length === 0) return;
    const prompt = renderTemplate(extractionPromptOf(node), call.context, timeOf(call, now));
    const wanted = variablesOf(node).map(
      (each) => `- ${each.name} (VariableType.${each.type}): ${hintOf(each) ?? "None"}`,
    );
    const messages: ChatMessage[] = [
      { role: "system", content: [TASK, prompt].filter(Boolean).join("\n\n") },
      {
        role: "user",
        content: `\n\nVariables to extract:\n${wanted.join("\n")}\n\nConversation history:\n${history.join("\n")}`,
      },
    ];
    requests.push({ node, request: { messages } });
  }
  for (const { caller, steps } of call.turns) {
    if (caller !== null) history.push(`user: ${caller}`);
    for (const step of steps) {
      if (step.text) history.push(`assistant: ${step.text}`);
      if (step.calls.some(({ transition }) => transition)) leave(step.node);
      // A tool that is called together with the edge has not answered by then.
      history.push(...resultsOf(step));
    }
  }
  leave(finalNodeOf(currentTurnOf(call)));
  return requests;
}

/**
 * The variables that this version extracts from the call, on the given nodes or on all. A reply that holds no JSON
 * object tells nothing of the version, so it fails the request.
 */
export async function extract(
  workflow: Workflow,
  call: Call,
  { model, now, signal }: Pick<Player, "model" | "now" | "signal">,
  only?: string[],
): Promise<Record<string, unknown>> {
  const extracted = {};
  for (const { node, request } of extractionRequests(workflow, call, now)) {
    if (only && !only.includes(node.id)) continue;
    const variables = jsonIn((await model.complete(request, signal)).text).findLast(isRecord);
    if (!variables) throw new ModelError("request", `The model ${model.name} extracted nothing that could be read.`);
    Object.assign(extracted, variables);
  }
  return extracted;
}
