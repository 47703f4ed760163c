import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import { callIsOver } from "@/lib/engine/calls/results";
import type { Agent } from "@/lib/engine/replay/agent";
import { currentTurnOf } from "@/lib/engine/replay/build-request";
import { extract } from "@/lib/engine/replay/extract";
import type { Player } from "@/lib/engine/replay/play-turn";
import { nextTurn } from "@/lib/engine/replay/play-turn";
import type { Condition } from "@/lib/engine/workflow/conditions";
import { nodesExtracting } from "@/lib/engine/workflow/extraction";
import type { Caller } from "./caller";
/** Few real calls take more, and two models can be polite to each other for ever. */
export const MOST_SIMULATED_TURNS = 20;

/** Plays the call on from its last turn, or from its opening, until either side ends it or `most` lines are said. */
export async function converse(
  agent: Agent,
  begun: Call,
  caller: Caller,
  player: Player,
  most = MOST_SIMULATED_TURNS,
): Promise<Call> {
  const call = { ...begun, turns: [...begun.turns] };
  const say = async (line: string | null): Promise<void> => {
    call.turns.push(required((await nextTurn(agent, call, line, player)) ?? undefined, "the agent's turn"));
  };
  if (call.turns.length === 0) await say(null);
  for (let said = 0; said < most && !callIsOver(agent.workflow, currentTurnOf(call)); said++) {
    const line = await caller(call.turns);
    if (line === null) break;
    await say(line);
  }
  return call;
}

/** The call with the variables that this version extracts from it, where a condition asks about one. */
export async function withExtraction(
  { workflow }: Agent,
  call: Call,
  conditions: Condition[],
  player: Player,
): Promise<Call> {
  const nodes = conditions.flatMap((each) => ("variable" in each ? nodesExtracting(workflow, each.variable) : []));
  if (nodes.length === 0) return call;
  return {
    ...call,
    extracted: await extract(
      workflow,
      call,
      player,
      nodes.map(({ id }) => id),
    ),
  };
}
