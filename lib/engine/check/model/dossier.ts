import { type Call, functionCallsOf, pathOf, type Turn } from "@/lib/engine/calls/call";
import type { Passage } from "@/lib/engine/knowledge/knowledge";
import { edgesFrom, nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";

type Edge = { from: string; condition: string; taken: boolean };

/** All that the model is shown. It holds no ids or clock times, so equal calls give equal dossiers. */
export type Dossier = {
  rules: string[];
  passages: Passage[];
  variables: string;
  turns: {
    turn: number;
    caller: string | null;
    functions: { name: string; movesCall: boolean; arguments: string; result: string }[];
    agent: string;
    edges?: Edge[];
  }[];
  turnsToJudge: number[];
};

const TURNS_BEFORE = 12;
const MAX_CHARACTERS = 6_000;

function clipped(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)} [cut short]` : text;
}

/** A guessed route says nothing of which edges the agent had. */
function edgesAt(turn: Turn, workflow: Workflow): Edge[] {
  if (turn.routeGuessed || turn.caller === null) return [];
  const taken = functionCallsOf(turn).map(({ transition }) => transition?.edge);
  return [...new Set(pathOf(turn))].flatMap((node) =>
    edgesFrom(workflow, node).map(({ id, data }) => ({
      from: nodeName(workflow, node),
      condition: clipped(data.condition),
      taken: taken.includes(id),
    })),
  );
}

export function dossierOf(
  { rules, passages, workflow }: { rules: string[]; passages: Passage[]; workflow?: Workflow },
  call: Call,
  open: number[],
): Dossier {
  const turns = call.turns.flatMap((turn, at) => {
    if (!open.some((judged) => at <= judged && at >= judged - TURNS_BEFORE)) return [];
    const functions = functionCallsOf(turn).map((made) => ({
      name: made.name,
      movesCall: made.transition !== undefined,
      arguments: clipped(made.arguments),
      result: clipped(made.result),
    }));
    const edges = workflow && open.includes(at) ? edgesAt(turn, workflow) : [];
    return { turn: at, caller: turn.caller, functions, agent: turn.reply, ...(edges.length > 0 && { edges }) };
  });
  return {
    rules,
    passages: passages.map(({ document, text, place }) => ({ document, text, place })),
    variables: clipped(JSON.stringify(call.context)),
    turns,
    turnsToJudge: open,
  };
}
