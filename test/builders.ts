import { readCalls } from "@/lib/calls/read-calls";
import { readKnowledge } from "@/lib/knowledge/read-knowledge";
import { fileOf } from "./graph-parts";

export { edge, fileOf, node } from "./graph-parts";

/** A copy of the workflow with one node's or edge's data changed. */
export function edited(workflow, id, change) {
  const copy = structuredClone(workflow);
  const item = [...copy.nodes, ...copy.edges].find((each) => each.id === id);
  Object.assign(item.data, typeof change === "function" ? change(item.data) : change);
  return copy;
}

export const withRule = (workflow, id, rule) => edited(workflow, id, ({ prompt }) => ({ prompt: `${prompt} ${rule}` }));

export async function agentOf(workflow, knowledge = "", tools = []) {
  return { workflow, tools, knowledge: await readKnowledge(knowledge ? [fileOf("prices.md", knowledge)] : []) };
}

export async function callsOf(agent, plainCalls) {
  const { calls, problems } = await readCalls([fileOf("calls.json", plainCalls)], agent.workflow, agent.tools);
  if (problems[0]) throw problems[0];
  return calls;
}

export const say = (text) => ({ text, calls: [] });

export const invoke = (name, input = {}, text = "") => ({
  text,
  calls: [{ id: `id-${name}`, type: "function", function: { name, arguments: JSON.stringify(input) } }],
});

/** A model that answers from a function, or from a list in order, and keeps its requests. */
export function scriptedModel(script, concurrency = 1) {
  const requests = [];
  return {
    name: "scripted",
    concurrency,
    requests,
    async complete(request) {
      requests.push(structuredClone(request));
      const reply = Array.isArray(script) ? script[requests.length - 1] : script(request);
      if (!reply) throw new Error("The script has no reply for this request.");
      return reply;
    },
  };
}
