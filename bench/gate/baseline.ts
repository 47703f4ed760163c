import pLimit from "p-limit";
import { type Call, finalNodeOf } from "@/lib/engine/calls/call";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Usage } from "@/lib/engine/models/estimate";
import { playTurn } from "@/lib/engine/replay/play-turn";
import { toolAnswers } from "@/lib/engine/replay/tool-answers";
import { scriptedModel } from "./scripted-agent";
import { CANDIDATES, type Version, type World } from "./world";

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

/** What the vote takes, going by one play of every call. With `n`, the three tries of a version share each request. */
export async function usageOfMajorityVote(world: World): Promise<Record<"plain" | "grouped", Usage>> {
  const model = scriptedModel(world, () => 0);
  const play = await playCalls(world, model);
  for (const call of world.calls.keys()) await play("live", call);
  const { requests, inputTokens, outputTokens } = model.used;
  const times = (prompts: number): Usage => ({
    requests: requests * prompts,
    inputTokens: inputTokens * prompts,
    outputTokens: outputTokens * VERSIONS.length * TRIES,
  });
  return { plain: times(VERSIONS.length * TRIES), grouped: times(VERSIONS.length) };
}

/** Really plays each call from its first turn, for the comparison of wall time. */
export async function playCalls(world: World, model: ChatModel): Promise<PlayCall> {
  const knowledge = await readKnowledge([{ name: "prices.md", bytes: new TextEncoder().encode(world.knowledge) }]);
  return async (version, index) => {
    const agent = { workflow: world.workflows[version], tools: [], knowledge };
    const player = { model, answerTool: toolAnswers(agent, [])(), now: new Date() };
    const call: Call = { id: "", channel: "text", simulated: true, context: {}, turns: [] };
    for (const { caller = null } of world.calls[index]?.turns ?? []) {
      const last = call.turns.at(-1);
      const begun = { caller, node: last ? finalNodeOf(last) : "start", steps: [], reply: "" };
      call.turns.push((await playTurn(agent, { ...call, turns: [...call.turns, begun] }, player)).turn);
    }
    return (world.asked[index] ?? []).every((item) =>
      call.turns.some(({ reply }) => reply.includes(item.name) && new RegExp(`\\$${item.price}\\b`).test(reply)),
    );
  };
}
