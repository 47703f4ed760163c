import { required } from "@/lib/base/invariant";
import type { Call } from "@/lib/engine/calls/call";
import type { ValuesVerdict } from "@/lib/engine/check/values/values-judge";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Embedder } from "@/lib/engine/models/embeddings/embedder";
import { ModelError } from "@/lib/engine/models/errors";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { askerOf } from "./ask-model";
import { dossierOf } from "./dossier";
import { passageFinder } from "./find-passages";
import { leftUnchecked, modelVerdict, undecided } from "./model-verdict";
import { needsModel } from "./needs-model";

/** More findings than this do not fit in one reply, so a very long call takes several requests. */
const TURNS_PER_REQUEST = 30;

type Options = { rules: string[]; embedder?: Embedder; workflow?: Workflow; isUndocumented: boolean };

/** `extra` is shown beside the passages of the knowledge. */
export type ModelJudge = (
  call: Call,
  byValues: ValuesVerdict[],
  extra: Passage[],
  signal?: AbortSignal,
) => Promise<Verdict[]>;

export function createModelJudge(knowledge: Knowledge, model: ChatModel, options: Options): ModelJudge {
  const { rules, embedder, workflow, isUndocumented } = options;
  const ask = askerOf(model);
  const findPassages = passageFinder(knowledge, embedder);

  async function judgeBatch(
    call: Call,
    batch: ValuesVerdict[],
    extra: Passage[],
    signal?: AbortSignal,
  ): Promise<Verdict[]> {
    const open = batch.map(({ turn }) => turn);
    const passages = [...(await findPassages(call, open, signal)), ...extra];
    const dossier = dossierOf({ rules, passages, workflow }, call, open);
    try {
      const findings = await ask(dossier, signal);
      return batch.map(({ turn, verdict }) => {
        const [finding, ...others] = findings.filter((found) => found.turn === turn);
        if (!finding || others.some(({ outcome }) => outcome !== finding.outcome))
          return undecided(verdict, "The model gave no clear verdict on this turn.");
        const reply = call.turns[turn]?.reply ?? "";
        const judged = modelVerdict(finding, dossier, reply, verdict);
        return isUndocumented && finding.outcome === "uncovered" ? leftUnchecked(judged, reply, verdict) : judged;
      });
    } catch (error) {
      if (!(error instanceof ModelError && error.fault === "request")) throw error;
      return batch.map(({ verdict }) => undecided(verdict, `The judge gave no verdict. ${error.message}`));
    }
  }

  return async (call, byValues, extra, signal) => {
    const open = byValues.filter((found) =>
      needsModel(required(call.turns[found.turn], "the judged turn"), found, rules.length > 0),
    );
    const verdicts: Verdict[] = [];
    for (let start = 0; start < open.length; start += TURNS_PER_REQUEST) {
      verdicts.push(...(await judgeBatch(call, open.slice(start, start + TURNS_PER_REQUEST), extra, signal)));
    }
    return byValues.map((found) => verdicts[open.indexOf(found)] ?? found.verdict);
  };
}
