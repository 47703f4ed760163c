import type { Call } from "@/lib/calls/call";
import { required } from "@/lib/input/invariant";
import type { Knowledge } from "@/lib/knowledge/knowledge";
import type { ChatModel } from "@/lib/models/chat-model";
import { ModelError } from "@/lib/models/errors";
import type { ValuesVerdict } from "../values/values-judge";
import type { Verdict } from "../verdict";
import { askerOf } from "./ask-model";
import { dossierOf } from "./dossier";
import { modelVerdict, undecided } from "./model-verdict";
import { needsModel } from "./needs-model";

/** More findings than this do not fit in one reply, so a very long call takes several requests. */
const TURNS_PER_REQUEST = 30;

type ModelJudge = (call: Call, byValues: ValuesVerdict[], signal?: AbortSignal) => Promise<Verdict[]>;

export function createModelJudge(knowledge: Knowledge, model: ChatModel, rules: string[]): ModelJudge {
  const ask = askerOf(model);

  async function judgeBatch(call: Call, batch: ValuesVerdict[], signal?: AbortSignal): Promise<Verdict[]> {
    const dossier = dossierOf(
      knowledge,
      rules,
      call,
      batch.map(({ turn }) => turn),
    );
    try {
      const findings = await ask(dossier, signal);
      return batch.map(({ turn, verdict }) => {
        const [finding, ...others] = findings.filter((found) => found.turn === turn);
        if (!finding || others.some(({ outcome }) => outcome !== finding.outcome))
          return undecided(verdict, "The model gave no clear verdict on this turn.");
        return modelVerdict(finding, dossier, call.turns[turn]?.reply ?? "", verdict);
      });
    } catch (error) {
      if (!(error instanceof ModelError && error.fault === "request")) throw error;
      return batch.map(({ verdict }) => undecided(verdict, error.message));
    }
  }

  return async (call, byValues, signal) => {
    const open = byValues.filter((found) =>
      needsModel(required(call.turns[found.turn], "the judged turn"), found, rules.length > 0),
    );
    const verdicts: Verdict[] = [];
    for (let start = 0; start < open.length; start += TURNS_PER_REQUEST) {
      verdicts.push(...(await judgeBatch(call, open.slice(start, start + TURNS_PER_REQUEST), signal)));
    }
    return byValues.map((found) => verdicts[open.indexOf(found)] ?? found.verdict);
  };
}
