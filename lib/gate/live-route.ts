import type { Call, Turn } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Agent } from "@/lib/replay/agent";
import { type Player, playTurn } from "@/lib/replay/play-turn";

/** A recorded turn as the live version plays it now. It shows the route of a transcript that names no node. */
export async function playLive(live: Agent, call: Call, index: number, player: Player): Promise<Turn> {
  const begun = { ...required(call.turns[index], `turn ${index}`), steps: [], reply: "" };
  return (await playTurn(live, { ...call, turns: [...call.turns.slice(0, index), begun] }, player)).turn;
}
