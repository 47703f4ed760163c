import type { RootCause } from "@/lib/engine/blame/failure";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import {
  edgesFrom,
  globalNodeOf,
  isEndNode,
  promptNodesOf,
  reachableFrom,
  routeBetween,
  startNodeOf,
} from "@/lib/engine/workflow/graph";
import type { Workflow, WorkflowEdge } from "@/lib/engine/workflow/schema";

/** `lookup` is the text that the document lookup returned, from `file`, and null when it timed out. */
export type PlantedTurn = {
  caller: string;
  route?: WorkflowEdge[];
  lookup?: string | null;
  file?: string;
  agent: string;
};

export type Planted = {
  title: string;
  workflow: Workflow;
  knowledge: string;
  turns: PlantedTurn[];
  expected: Pick<RootCause, "kind" | "node">;
};

const ITEMS = [
  "gift wrapping",
  "express delivery",
  "replacement key",
  "late checkout",
  "paper statement",
  "site survey",
];
const QUESTIONS = [
  "How much is ITEM?",
  "What do you charge for ITEM?",
  "ITEM, what would that set me back?",
  "Is there a fee for ITEM?",
];
const ANSWERS = ["ITEM is PRICE.", "That would be PRICE.", "For ITEM we charge PRICE. Anything else?"];
const STALE_LINES = ["Our ITEM costs PRICE.", "- ITEM: PRICE", "If they ask about ITEM, say PRICE."];
const FEE_DESKS = [
  "The caller asks about fees or charges.",
  "Questions on pricing",
  "The caller wants to know what ITEM costs.",
];

/** Every cause that the workflow's shape allows, at every node that a call can stop on. */
export function plantCases(workflow: Workflow, random: () => number): Planted[] {
  const start = startNodeOf(workflow).id;
  const nodes = [...reachableFrom(workflow, start).keys()].filter((id) => !isEndNode(workflow, id));
  return nodes.flatMap((node) => plantAt(workflow, node, routeBetween(workflow, start, node), random));
}

function plantAt(workflow: Workflow, node: string, route: WorkflowEdge[], random: () => number): Planted[] {
  const pick = (choices: string[]): string => choices[Math.floor(random() * choices.length)] ?? "";
  const item = pick(ITEMS);
  const priceOf = (name: string): number => 23 + 14 * ITEMS.indexOf(name);
  const [right, wrong] = [`$${priceOf(item)}`, `$${priceOf(item) + 108}`];
  const fill = (choices: string[], price = wrong): string =>
    pick(choices).replace("ITEM", item).replace("PRICE", price);
  const knowledge = `# Fees\n\n${ITEMS.map((name) => `- ${name}: $${priceOf(name)}`).join("\n")}\n`;
  const arrive: PlantedTurn = { caller: "Hello there.", route, agent: "What can I do for you?" };
  const asking = (extra: Partial<PlantedTurn> = {}): PlantedTurn => ({
    caller: fill(QUESTIONS),
    agent: fill(ANSWERS),
    ...extra,
  });
  const staleIn = (holder: string): Workflow =>
    applyPatch(workflow, { operator: "append_constraint", node: holder, text: fill(STALE_LINES) });
  const planted: Planted[] = [];
  const plant = (
    title: string,
    kind: RootCause["kind"],
    root: string | null,
    turns: PlantedTurn[],
    version = workflow,
  ): void => void planted.push({ title, workflow: version, knowledge, turns, expected: { kind, node: root } });

  plant("The lookup returned the wrong value", "source", null, [asking({ route, lookup: `${item}: ${wrong}` })]);
  plant("The lookup missed the answer", "source", null, [arrive, asking({ lookup: "We are a family business." })]);
  plant("Dograh never had the document", "speaker", node, [
    arrive,
    asking({ lookup: "We are a family business.", file: "about.md" }),
  ]);
  plant("A tool timed out", "source", null, [
    arrive,
    asking({ lookup: null, agent: "" }),
    { caller: "Hello?", agent: "Sorry." },
  ]);
  plant("The value is in the node's prompt", "prompt", node, [asking({ route })], staleIn(node));
  const global = globalNodeOf(workflow);
  if (global && promptNodesOf(workflow, node).includes(global)) {
    plant("The value is in the global prompt", "prompt", global.id, [asking({ route })], staleIn(global.id));
  }
  plant("The result was ignored", "speaker", node, [asking({ route, lookup: `${item}: ${right}` })]);
  plant("The speaker made it up", "speaker", node, [asking({ route })]);
  plant("The agent went silent", "speaker", node, [
    asking({ route, agent: "" }),
    { caller: "Hello?", agent: "Sorry." },
  ]);

  const [onward] = edgesFrom(workflow, node).filter(({ target }) => target !== node);
  if (onward) {
    const repeat = { caller: "Fine, go ahead.", route: [onward], agent: `To confirm, ${item} at ${wrong}.` };
    plant("The value was only repeated", "prompt", node, [asking({ route }), repeat], staleIn(node));
  }
  if (edgesFrom(workflow, node).some(({ target }) => isEndNode(workflow, target))) {
    plant("The end of the call was skipped", "route", node, [
      arrive,
      { caller: "That's all, bye.", agent: "Goodbye!" },
    ]);
  }
  const withDesk = (source: string): Workflow => ({
    ...workflow,
    nodes: [
      ...workflow.nodes,
      { id: "desk", type: "agentNode", position: { x: 0, y: 0 }, data: { name: "Desk", prompt: "Help the caller." } },
    ],
    edges: [
      ...workflow.edges,
      { id: "to-desk", source, target: "desk", data: { label: "To the desk", condition: fill(FEE_DESKS) } },
    ],
  });
  plant("It stayed although an edge's condition was met", "route", node, [arrive, asking()], withDesk(node));
  const previous = route.at(-1)?.source;
  if (previous) plant("The previous node misrouted it", "route", previous, [asking({ route })], withDesk(previous));
  return planted;
}
