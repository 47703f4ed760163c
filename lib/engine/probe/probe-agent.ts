import pLimit from "p-limit";
import { InputError } from "@/lib/base/input-error";
import type { Call } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { stopsTheRun } from "@/lib/engine/models/errors";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Player } from "@/lib/engine/replay/play-turn";
import { nextTurn } from "@/lib/engine/replay/play-turn";
import { isFailedTry, toolAnswers } from "@/lib/engine/replay/tool-answers";
import { findValues } from "@/lib/engine/values/find-values";
import { questionsFrom, spreadOver } from "./questions";

const DEFAULT_QUESTIONS = 12;

export type ProbeOptions = {
  /** How many questions to make from the knowledge, or the caller's lines of each call. */
  questions?: number | string[][];
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
};

/** A caller's lines. `insists` asks once more, since many agents spend their first reply on a greeting. */
type Script = { lines: string[]; insists: boolean };

/** Asks the agent about its knowledge, one call a question. Calls that could not be finished are in `problems`. */
export async function probeAgent(
  agent: Agent,
  model: ChatModel,
  { questions = DEFAULT_QUESTIONS, signal, onProgress }: ProbeOptions = {},
): Promise<{ calls: Call[]; problems: string[] }> {
  const scripts = scriptsFor(agent, questions);
  const player = { model, answerTool: toolAnswers(agent, [])(), now: new Date(), signal };
  const problems = new Set<string>();
  let done = 0;
  onProgress?.(done, scripts.length);
  const calls = await pLimit(model.concurrency).map(scripts, async (script, index) => {
    try {
      return [await placeCall(agent, script, `probe-${index + 1}`, player)];
    } catch (error) {
      if (stopsTheRun(error)) problems.add(error.message);
      else if (isFailedTry(error)) {
        problems.add(`"${script.lines[0]}" got no answer. ${error.message}`);
      } else throw error;
      return [];
    } finally {
      onProgress?.(++done, scripts.length);
    }
  });
  return { calls: calls.flat(), problems: [...problems] };
}

function scriptsFor({ knowledge }: Agent, questions: number | string[][]): Script[] {
  if (typeof questions !== "number") return questions.map((lines) => ({ lines, insists: false }));
  const asked = spreadOver(questionsFrom(knowledge.facts), questions);
  if (asked.length > 0) return asked.map(({ text }) => ({ lines: [text], insists: true }));
  const names = knowledge.documents.map((document) => document.name).join(", ") || "The knowledge";
  throw new InputError(names, null, 'it holds no value to ask about. Add lines such as "Oil change: $49".');
}

async function placeCall(agent: Agent, { lines, insists }: Script, id: string, player: Player): Promise<Call> {
  const call: Call = { id, channel: "text", simulated: true, context: {}, turns: [] };
  const say = async (caller: string | null): Promise<void> => {
    const turn = await nextTurn(agent, call, caller, player);
    if (turn) call.turns.push(turn);
  };
  for (const line of [null, ...lines]) await say(line);
  if (insists && findValues(call.turns.at(-1)?.reply ?? "").length === 0) await say(`I just need to know: ${lines[0]}`);
  return call;
}
