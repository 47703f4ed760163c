import type { Scenario } from "@/lib/engine/calls/scenario";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import type { Goal } from "@/lib/engine/workflow/goals";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import type { Library } from "./library";

/** One version of an agent, with what it can call. Without a library, the knowledge stands in for its documents. */
export type Agent = {
  workflow: Workflow;
  tools: Tool[];
  knowledge: Knowledge;
  toolSamples?: ToolSample[];
  library?: Library;
  /** What its calls are there to get done, and its own tests. A patch is held to both. */
  goals?: Goal[];
  scenarios?: Scenario[];
};

/** An answer that a designer saved for a tool: for these arguments, or for any when they are null. Both are JSON. */
export type ToolSample = { name: string; arguments: string | null; result: string };
