import type { Call } from "@/lib/engine/calls/call";
import type { Passage } from "@/lib/engine/knowledge/knowledge";
import { contentWords } from "@/lib/engine/knowledge/words";
import { ModelError } from "@/lib/engine/models/errors";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import type { ModelJudge } from "./model/model-judge";
import { isReadable } from "./values/language";
import { unchecked } from "./values/turn-verdict";
import type { ValuesJudge, ValuesVerdict } from "./values/values-judge";
import type { Verdict } from "./verdict";

/** A verbatim piece of a document that is kept elsewhere. */
export type SourcePassage = Passage & { version?: string };

/** Verified content beyond the agent's own documents. */
export interface AnswerSource {
  /** Rejects with a `ModelError`, or with the signal's reason. Only a "settings" fault ends the check. */
  search(question: string, signal?: AbortSignal): Promise<SourcePassage[]>;
}

export type Judges = { byValues: ValuesJudge; byModel: ModelJudge | null; source: AnswerSource };

/** A question of fewer words, such as "And for an SUV?", has its subject in the one before. */
const WORDS_TO_STAND_ALONE = 3;

/** The knowledge settles neither a value that it does not list, nor one that only the agent's own lookup gave. */
function isOpen({ outcome, failureType, truth, citation }: Verdict): boolean {
  const isUnlisted = failureType === "ungrounded_fabrication" && truth === null;
  return outcome === "inconclusive" || isUnlisted || citation?.name === LOOKUP_FUNCTION;
}

function questionAt({ turns }: Call, at: number): string {
  const asked = turns[at]?.caller ?? "";
  return contentWords(asked).length >= WORDS_TO_STAND_ALONE ? asked : `${turns[at - 1]?.caller ?? ""} ${asked}`.trim();
}

/** The question goes first, since replay repeats it. The reply finds what the question's words miss. */
async function lookUp(
  { byValues, source }: Judges,
  call: Call,
  first: ValuesVerdict,
  signal?: AbortSignal,
): Promise<{ judged: ValuesVerdict; passages: SourcePassage[] }> {
  const passages = new Map<string, SourcePassage>();
  let judged = first;
  for (const query of [questionAt(call, first.turn), call.turns[first.turn]?.reply ?? ""]) {
    for (const passage of await source.search(query, signal)) passages.set(passage.text, passage);
    judged = byValues(call, [first.turn], [...passages.values()])[0] ?? first;
    if (judged.verdict.checked && !isOpen(judged.verdict)) break;
  }
  return { judged, passages: [...passages.values()] };
}

/** Judges the open turns again with what the source holds. Its silence changes nothing; its failure decides nothing. */
export async function consultSource(
  judges: Judges,
  call: Call,
  earlier: ValuesVerdict[],
  signal?: AbortSignal,
): Promise<{ verdicts: Verdict[]; passages: SourcePassage[] }> {
  const { byModel } = judges;
  const verdicts = new Map(earlier.map(({ turn, verdict }) => [turn, verdict]));
  const again: ValuesVerdict[] = [];
  const passages = new Map<string, SourcePassage>();
  for (const first of earlier) {
    const turn = call.turns[first.turn];
    // Only a model can tell that a declined question had an answer, or read another language.
    const isWorthAsking = byModel
      ? isOpen(first.verdict) || (first.verdict.declined && first.verdict.outcome === "pass")
      : isOpen(first.verdict) && isReadable(turn?.reply ?? "", turn?.caller ?? "");
    if (!turn || !isWorthAsking) continue;
    try {
      const found = await lookUp(judges, call, first, signal);
      if (found.passages.length > 0) again.push(found.judged);
      for (const passage of found.passages) passages.set(passage.text, passage);
    } catch (error) {
      if (!(error instanceof ModelError) || error.fault === "settings") throw error;
      verdicts.set(first.turn, {
        ...unchecked(turn),
        outcome: "inconclusive",
        checked: true,
        reasoning: error.message,
      });
    }
  }
  const second = await byModel?.(call, again, [...passages.values()], signal);
  for (const [index, { turn, verdict }] of again.entries()) verdicts.set(turn, second?.[index] ?? verdict);
  return { verdicts: [...verdicts.values()], passages: [...passages.values()] };
}
