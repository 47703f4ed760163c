import { isRecord } from "@/lib/base/parse-json";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import type { FunctionCall } from "./call";
import { wasUnavailable } from "./results";

/** The greeting's template; empty for a recording, and null when the model speaks first. */
export function greetingOf(workflow: Workflow, context: Record<string, unknown>): string | null {
  const override = context.greeting_override;
  if (isRecord(override)) return typeof override.text === "string" ? override.text : "";
  const { greeting, greeting_type } = startNodeOf(workflow).data;
  return greeting_type === "audio" ? "" : greeting || null;
}

/** What the caller hears when a function runs: transition speech or a tool's message. The model never sees it. */
export function fixedSpeechOf(call: FunctionCall, workflow: Workflow, tools: Tool[]): string | null {
  if (wasUnavailable(call)) return null;
  if (!call.transition) return tools.find((tool) => tool.name === call.name)?.message ?? null;
  const data = workflow.edges.find((edge) => edge.id === call.transition?.edge)?.data;
  return (data?.transition_speech_type !== "audio" && data?.transition_speech) || null;
}
