import type { Call } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Knowledge } from "@/lib/knowledge/knowledge";
import type { ChatModel } from "@/lib/models/chat-model";
import { createModelJudge } from "./model/model-judge";
import { createValuesJudge } from "./values/values-judge";
import type { Judge, Verdict } from "./verdict";

/** Values first; then `model`, if there is one, for what they leave open. Only a model can check `rules`. */
export function createJudge(knowledge: Knowledge, model: ChatModel | null, options: { rules?: string[] } = {}): Judge {
  const byValues = createValuesJudge(knowledge);
  const byModel = model && createModelJudge(knowledge, model, options.rules ?? []);

  async function judge(call: Call, turns: number[], signal?: AbortSignal): Promise<Verdict[]> {
    signal?.throwIfAborted();
    const found = byValues(call, turns);
    return byModel ? byModel(call, found, signal) : found.map(({ verdict }) => verdict);
  }

  return {
    judgeCall: (call, signal) => judge(call, [...call.turns.keys()], signal),
    judgeLastTurn: async (call, signal) =>
      required((await judge(call, [call.turns.length - 1], signal))[0], "a verdict"),
  };
}
