import pLimit from "p-limit";
import { type Call, pathOf } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Agent } from "@/lib/engine/replay/agent";
import { playLive } from "@/lib/engine/replay/play-turn";
import { isFailedTry, toolAnswers } from "@/lib/engine/replay/tool-answers";
import { edgesFrom } from "@/lib/engine/workflow/graph";

const MOST_TURNS = 40;

/** `unplayed` turns gave no result, and are not among the `turns`. */
export type RouteAgreement = { same: number; turns: number; unplayed: number };

/** Plays logged turns that had an edge to take, and counts those that pass the nodes that the real call did. */
export async function routeAgreement(
  agent: Agent,
  calls: Call[],
  model: ChatModel,
  signal?: AbortSignal,
): Promise<RouteAgreement> {
  const answersFor = toolAnswers(agent, calls);
  const choices = calls
    .filter((call) => call.logged)
    .flatMap((call) => call.turns.map((turn, index) => ({ call, turn, index })))
    .filter(({ turn }) => turn.caller !== null && !turn.hadOutage && edgesFrom(agent.workflow, turn.node).length > 0);
  const step = Math.ceil(choices.length / MOST_TURNS);
  const results = await pLimit(model.concurrency).map(
    choices.filter((_, position) => position % step === 0),
    async ({ call, turn, index }) => {
      try {
        const player = { model, signal, now: new Date(), answerTool: answersFor(call, index) };
        return pathOf(await playLive(agent, call, index, player)).join() === pathOf(turn).join();
      } catch (error) {
        if (isFailedTry(error)) return null;
        throw error;
      }
    },
  );
  const played = results.filter((result) => result !== null);
  const same = played.filter(Boolean).length;
  return { same, turns: played.length, unplayed: results.length - played.length };
}
