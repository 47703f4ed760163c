import type { ClaimOdds } from "@/lib/engine/models/claim-model";
import type { Bearing } from "./bearings";

/** The model agrees readily, and is slow to see that one side denies what the other states. */
const CONFIDENT = { agrees: 0.95, isDenied: 0.5, contradicts: 0.85 };

const DENIAL = /\b(?:no|not|never|cannot|none|un(?:able|available)|prohibited|forbidden|lacks?)\b|n['’]t\b/i;
/** Which side of these holds for this caller is more than the model can tell. */
const TWO_SIDED = /\b(?:if|unless|except|but|provided that|as long as|depend\w*)\b|: yes\b.*: no\b|: no\b.*: yes\b/i;
const STRENGTH = /\b(?:must|only|all|always|never|every|any|have to|need to)\b/gi;

/** Whether the model's word can be taken, which is only where the wording of both sides bears it out. */
export function isSettled(
  says: "agrees" | "contradicts",
  odds: ClaimOdds,
  sentence: string,
  bearing: Bearing,
): boolean {
  const { statement, coversIt, hasARival } = bearing;
  if (hasARival || TWO_SIDED.test(statement.text)) return false;
  const isDenied = DENIAL.test(sentence) !== DENIAL.test(statement.text);
  if (says === "contradicts")
    return isDenied ? odds.contradicts >= CONFIDENT.isDenied : coversIt && odds.contradicts >= CONFIDENT.contradicts;
  const strengthOf = (text: string): string[] => text.toLowerCase().match(STRENGTH) ?? [];
  const isStronger =
    !DENIAL.test(sentence) && strengthOf(sentence).some((word) => !strengthOf(statement.text).includes(word));
  return odds.agrees >= CONFIDENT.agrees && coversIt && !isDenied && !isStronger;
}
