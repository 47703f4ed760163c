import pLimit from "p-limit";
import { type Call, finalNodeOf } from "@/lib/engine/calls/call";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { playTurn } from "@/lib/engine/replay/play-turn";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import { answerOf, CANDIDATES, type Version, type World } from "./world";

const TRIES = 3;
const VERSIONS: Version[] = ["live", ...CANDIDATES];

/** Whether one try of one whole call goes right. */
type PlayCall = (version: Version, call: number) => Promise<boolean>;

/** A majority of three on every call. A candidate is kept when it passes the failing calls and every call that live passes. */
export async function majorityVote(world: World, play: PlayCall, concurrency: number): Promise<boolean[]> {
  const limit = pLimit(concurrency);
  const passes = async (version: Version, call: number): Promise<boolean> => {
    const tries = await Promise.all(Array.from({ length: TRIES }, () => limit(play, version, call)));
    return tries.filter(Boolean).length > TRIES / 2;
  };
  const [live = [], ...patched] = await Promise.all(
    VERSIONS.map((version) => Promise.all(world.asked.map((_, call) => passes(version, call)))),
  );
  return patched.map((results) =>
    results.every((passed, call) => passed || (call >= world.setting.failures && !live[call])),
  );
}

/** Draws each try from the known pass rates, which gives the same decisions as playing it, in far less time. */
export function drawCalls({ asked }: World, random: () => number): PlayCall {
  return async (version, call) => (asked[call] ?? []).every((item) => random() < item.passRate[version]);
}

/** One request for each turn and each edge crossed. */
export function requestsOfMajorityVote({ calls, setting }: World): number {
  return VERSIONS.length * TRIES * calls.reduce((sum, { turns }) => sum + turns.length + 2 + setting.hops, 0);
}

/** Really plays each call from its first turn, for the comparison of wall time. */
export async function playCalls(world: World, model: ChatModel): Promise<PlayCall> {
  const knowledge = await readKnowledge([]);
  return async (version, index) => {
    const agent = { workflow: world.workflows[version], tools: [], knowledge };
    const player = { model, answerTool: toolAnswers(agent, [])(), now: new Date() };
    const call: Call = { id: "", channel: "text", simulated: true, context: {}, turns: [] };
    for (const { caller = null } of world.calls[index]?.turns ?? []) {
      const last = call.turns.at(-1);
      const begun = { caller, node: last ? finalNodeOf(last) : "start", steps: [], reply: "" };
      call.turns.push((await playTurn(agent, { ...call, turns: [...call.turns, begun] }, player)).turn);
    }
    return (world.asked[index] ?? []).every((item) => call.turns.some(({ reply }) => reply === answerOf(item, true)));
  };
}
