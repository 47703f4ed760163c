import type { Call } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { BudgetError, stopsTheRun } from "@/lib/engine/models/errors";
import type { Agent } from "@/lib/engine/replay/agent";
import { playTurn } from "@/lib/engine/replay/play-turn";
import { isFailedTry, toolAnswers } from "@/lib/engine/replay/tool-answers";
import { nodesOfShape } from "./nodes-of-shape";
import type { Shape } from "./shape";

export type ShapeProbe = {
  /** The nodes of that shape that there is something to ask. */
  nodes: string[];
  /** Not yet checked: a node of the same shape may well answer rightly. */
  calls: Call[];
  problems: string[];
  requests: number;
};

/** Puts questions straight to each node that could fail in this shape. Nodes take turns, so a small budget is shared. */
export async function probeSameShape(
  agent: Agent,
  shape: Shape,
  model: ChatModel,
  { maxRequests, signal }: { maxRequests: number; signal?: AbortSignal },
): Promise<ShapeProbe> {
  const suspects = nodesOfShape(agent, shape);
  const asks = suspects
    .flatMap(({ node, questions }) => questions.map((caller, round) => ({ node, caller, round })))
    .sort((a, b) => a.round - b.round);
  let requests = 0;
  const metered: ChatModel = {
    name: model.name,
    concurrency: model.concurrency,
    async complete(request, abort) {
      if (requests >= maxRequests) throw new BudgetError(maxRequests);
      requests += 1;
      return model.complete(request, abort);
    },
  };
  const player = { model: metered, answerTool: toolAnswers(agent, [])(), now: new Date(), signal };
  const calls: Call[] = [];
  const problems: string[] = [];
  for (const [index, { node, caller }] of asks.entries()) {
    const turns = [{ caller, node, steps: [], reply: "" }];
    const call: Call = { id: `same-shape-${index + 1}`, channel: "text", simulated: true, context: {}, turns };
    try {
      signal?.throwIfAborted();
      calls.push({ ...call, turns: [(await playTurn(agent, call, player)).turn] });
    } catch (error) {
      if (stopsTheRun(error)) {
        problems.push(error.message);
        break;
      }
      if (!isFailedTry(error)) throw error;
      problems.push(`"${caller}" got no answer. ${error.message}`);
    }
  }
  return { nodes: suspects.map(({ node }) => node), calls, problems, requests };
}
