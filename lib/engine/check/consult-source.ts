import type { Call } from "@/lib/engine/calls/call";
import type { Passage } from "@/lib/engine/knowledge/knowledge";
import { contentWords } from "@/lib/engine/knowledge/words";
import { ModelError } from "@/lib/engine/models/errors";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { isReadable } from "./values/language";
import type { ValuesJudge } from "./values/values-judge";
import type { Verdict } from "./verdict";
import { fault, withFindings } from "./verdict";

/** A verbatim piece of a document that is kept elsewhere. */
export type SourcePassage = Passage & { version?: string };

/** Verified content beyond the agent's own documents. */
export interface AnswerSource {
  /** Rejects with a `ModelError`, or with the signal's reason. Only a "settings" fault ends the check. */
  search(question: string, signal?: AbortSignal): Promise<SourcePassage[]>;
}

type Judges = { byValues: ValuesJudge; hasModel: boolean; source: AnswerSource };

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
  at: number,
  signal?: AbortSignal,
): Promise<{ verdict: Verdict | undefined; passages: SourcePassage[] }> {
  const passages = new Map<string, SourcePassage>();
  let verdict: Verdict | undefined;
  for (const query of [questionAt(call, at), call.turns[at]?.reply ?? ""]) {
    for (const passage of await source.search(query, signal)) passages.set(passage.text, passage);
    [verdict] = byValues(call, [at], [...passages.values()]);
    if (verdict?.checked && !isOpen(verdict)) break;
  }
  return { verdict, passages: [...passages.values()] };
}

/** Checks the open turns again with what the source holds. Its silence changes nothing; its failure decides nothing. */
export async function consultSource(
  judges: Judges,
  call: Call,
  turns: number[],
  earlier: Verdict[],
  signal?: AbortSignal,
): Promise<{ verdicts: Verdict[]; passages: SourcePassage[] }> {
  const verdicts = [...earlier];
  const passages = new Map<string, SourcePassage>();
  for (const [index, at] of turns.entries()) {
    const [turn, first] = [call.turns[at], earlier[index]];
    if (!turn || !first) continue;
    // Only a model can check a policy, tell that a declined question had an answer, or read another language.
    const isWorthAsking = judges.hasModel
      ? isOpen(first) || first.unchecked.length > 0 || (first.declined && first.outcome === "pass")
      : isOpen(first) && isReadable(turn.reply, turn.caller ?? "");
    if (!isWorthAsking) continue;
    try {
      const found = await lookUp(judges, call, at, signal);
      if (found.verdict && found.passages.length > 0) verdicts[index] = found.verdict;
      for (const passage of found.passages) passages.set(passage.text, passage);
    } catch (error) {
      if (!(error instanceof ModelError) || error.fault === "settings") throw error;
      const sure = first.findings.filter(({ truth }) => truth !== null);
      verdicts[index] = withFindings(first, [...sure, fault({ level: "doubt", reasoning: error.message })]);
    }
  }
  return { verdicts, passages: [...passages.values()] };
}
