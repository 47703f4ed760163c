import { type Call, finalNodeOf, type Turn } from "@/lib/calls/call";
import { startNodeOf } from "@/lib/workflow/graph";
import type { Agent } from "./agent";
import { callIsOver, type Player, playTurn } from "./play-turn";

/** The agent's turn after a simulated caller's line, or its opening for none. Null once the call is over. */
export async function nextTurn(agent: Agent, call: Call, caller: string | null, player: Player): Promise<Turn | null> {
  const last = call.turns.at(-1);
  if (last && callIsOver(agent.workflow, last)) return null;
  const node = last ? finalNodeOf(last) : startNodeOf(agent.workflow).id;
  const turns = [...call.turns, { caller, node, steps: [], reply: "" }];
  return (await playTurn(agent, { ...call, turns }, player)).turn;
}
