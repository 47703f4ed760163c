import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import { isOnlySmallTalk } from "@/lib/engine/check/small-talk";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Embedder } from "@/lib/engine/models/embeddings/embedder";
import { isFailedRequest } from "@/lib/engine/models/errors";
import { askerOf } from "./ask-model";
import { dossierOf, type Setting } from "./dossier";
import { passageFinder } from "./find-passages";
import { modelVerdict, undecided } from "./model-verdict";

/** More than this do not fit in one reply, so a very long call takes several requests. */
const TURNS_PER_REQUEST = 40;

type Options = Setting & { embedder?: Embedder; isUndocumented: boolean };

/** `earlier` has the free checks' verdict on each of `turns`. `extra` is shown beside the passages of the knowledge. */
export type ModelJudge = (
  call: Call,
  turns: number[],
  earlier: Verdict[],
  extra: Passage[],
  signal?: AbortSignal,
) => Promise<Verdict[]>;

export function createModelJudge(knowledge: Knowledge, model: ChatModel, options: Options): ModelJudge {
  const ask = askerOf(model);
  const hasRules = options.rules.length + (options.nodeRules?.length ?? 0) > 0;
  const findPassages = passageFinder(knowledge, options.embedder);

  async function judgeBatch(
    call: Call,
    batch: Map<number, Verdict>,
    extra: Passage[],
    signal?: AbortSignal,
  ): Promise<Verdict[]> {
    const passages = [...(await findPassages(call, [...batch.keys()], signal)), ...extra];
    const dossier = dossierOf(options, passages, call, batch);
    const answer = await ask(dossier, signal).catch((error: unknown) => {
      if (isFailedRequest(error)) return error;
      throw error;
    });
    return [...batch].map(([at, earlier]) => {
      const turn = required(call.turns[at], "the judged turn");
      const [reading, another] = answer instanceof Error ? [] : answer.filter((each) => each.turn === at);
      if (reading && !another) return modelVerdict(reading, dossier, turn, earlier, options.isUndocumented);
      if (isOnlySmallTalk(turn) && !hasRules) return earlier;
      return undecided(
        earlier,
        answer instanceof Error
          ? `The judge gave no verdict. ${answer.message}`
          : "The model gave no clear verdict on this turn.",
      );
    });
  }

  return async (call, turns, earlier, extra, signal) => {
    // A goodbye may be a hang-up on a request, so a turn is small talk only in a call that is.
    const hasNothingToRead =
      !hasRules && earlier.every(({ findings }) => findings.length === 0) && call.turns.every(isOnlySmallTalk);
    if (hasNothingToRead) return earlier;
    const all = turns.map((at, index) => [at, required(earlier[index], "a verdict")] as const);
    const verdicts: Verdict[] = [];
    for (let start = 0; start < all.length; start += TURNS_PER_REQUEST)
      verdicts.push(...(await judgeBatch(call, new Map(all.slice(start, start + TURNS_PER_REQUEST)), extra, signal)));
    return verdicts;
  };
}
