import { LIMITS } from "@/lib/base/limits";
import { capitalized } from "@/lib/base/wording";
import { isGoodbye } from "@/lib/engine/check/declining";
import type { Variable } from "@/lib/engine/workflow/extraction";
import { nodesExtracting, variablesOf } from "@/lib/engine/workflow/extraction";
import { wordsOfName } from "@/lib/engine/workflow/function-names";
import type { Goal } from "@/lib/engine/workflow/goals";
import { goalSchema } from "@/lib/engine/workflow/goals";
import { speaks } from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowNode } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import { toolsOn } from "@/lib/engine/workflow/tools";

/** An End node by one of these names says nothing of how the call went. */
const ONLY_CLOSES =
  /^(?:the )?(?:end|close|closing|good ?bye|bye|finish|done|wrap[ -]?up|hang ?up|exit|farewell)(?: (?:the )?(?:call|node|conversation|chat))?\W*\d*$/i;
const WENT_BADLY =
  /\b(?:not?|un\w+ed|dis\w+ed|wrong|declin\w+|reject\w*|fail\w*|voicemail|busy|dnc|opt\w*[ -]out|abus\w+|spam|error|later|reschedul\w+)\b/i;

/** Goals that the workflow's tools, End nodes and extraction point to, the likeliest first. */
export function suggestGoals(workflow: Workflow, tools: Tool[]): Goal[] {
  const nodes = workflow.nodes.filter(speaks);
  const on = (places: WorkflowNode[]): Pick<Goal, "after"> => {
    const [only, another] = places;
    return only && !another && only.type === "agentNode" ? { after: { node: only.id } } : {};
  };
  const byTool = tools.flatMap((tool): Goal[] => {
    const places = nodes.filter((node) => toolsOn(node, [tool]).length > 0);
    const name = capitalized(wordsOfName(tool.serverName ?? tool.name));
    return tool.kind === "action" && places.length > 0 ? [{ name, ...on(places), met: { tool: tool.name } }] : [];
  });
  const ends = nodes.filter(({ id, data }) => isGoodbye(workflow, id) && !WENT_BADLY.test(data.name));
  const byEnd = ends.map(({ id, data }) => ({
    name: `Reach ${data.name}`,
    met: { node: id },
    isTelling: !ONLY_CLOSES.test(data.name.trim()),
  }));
  // Where a tool acts, its answer says whether the job was done. An extracted "booked" may only claim so.
  const tellsMore = (node: WorkflowNode): Variable[] =>
    variablesOf(node).filter(
      ({ type }) => type !== "boolean" || !toolsOn(node, tools).some(({ kind }) => kind === "action"),
    );
  const byVariable = [...new Map(nodes.flatMap(tellsMore).map((each) => [each.name, each])).values()].map(
    ({ name, type }): Goal => ({
      name: type === "boolean" ? capitalized(wordsOfName(name)) : `Collect ${wordsOfName(name)}`,
      ...on(nodesExtracting(workflow, name)),
      met: { variable: name },
    }),
  );
  const endsThat = (tell: boolean): Goal[] =>
    byEnd.flatMap(({ isTelling, ...goal }) => (isTelling === tell ? goal : []));
  const telling = [...byTool, ...endsThat(true), ...byVariable];
  const goals = (telling.length > 0 ? telling : endsThat(false)).filter((goal) => goalSchema.safeParse(goal).success);
  return [...new Map(goals.toReversed().map((goal) => [goal.name.toLowerCase(), goal])).values()]
    .reverse()
    .slice(0, LIMITS.goals);
}
