import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import { type Case, type Standing, UNSURE } from "@/lib/engine/check/values/standing";
import { fits, supportIn } from "@/lib/engine/check/values/support";
import { isVague } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { endsOf } from "@/lib/engine/values/same-value";
import type { Binding } from "./bind";
import type { Entry } from "./entry";
import { entriesWithValue, type FactIndex } from "./fact-index";
import { coverage, saidTerms } from "./narrow";
import { withVersions } from "./versions";

const MAX_RIVALS = 50;

/** It accounts for all that was said of the bound fact, and more. */
function fitsBetter({ mentions }: Case, rival: Entry, bound: Entry): boolean {
  const [said, explained] = [saidTerms(rival, mentions), saidTerms(bound, mentions)];
  return (
    rival.fact.subject !== bound.fact.subject &&
    said.length > explained.length &&
    explained.every((term) => said.includes(term)) &&
    coverage(rival, mentions) >= (rival.fact.labelled ? 1 : 0.01)
  );
}

/** "Up all night" does not ask for "the night fare, after midnight": most of what sets that apart was never said. */
function isChosenByChance({ mentions }: Case, rival: Entry, bound: Entry): boolean {
  const isSaid = (term: string): boolean => mentions.some(({ terms }) => terms.has(term));
  const isKin = rival.subject.some((term) => bound.subject.includes(term) && isSaid(term) && !isVague(term));
  // A weight band, or a word of the row's notes, chooses it without its name.
  const isDescribed = bound.terms.some(
    (term) => term.startsWith("measure:") || (isSaid(term) && !bound.own.has(term) && !rival.terms.includes(term)),
  );
  if (!isKin || isDescribed || coverage(rival, mentions) < coverage(bound, mentions)) return false;
  const label = `${bound.fact.subject} ${bound.fact.qualifier ?? ""}`.replace(/\(.*?\)|\bnotes?,/gi, " ");
  const marks = subjectWords(label).filter((term) => !rival.own.has(term) && !/\d/.test(term));
  return marks.length > 1 && marks.filter(isSaid).length * 2 <= marks.length;
}

/** The words that chose the bound fact may have been said in passing, or may fit its neighbour in a sentence too. */
function mayBeMeant({ claim, mentions }: Case, rival: Entry, bound: Entry, { namedAt }: Binding): boolean {
  const said = saidTerms(bound, mentions.slice(OWN_CLAUSE, OWN_CLAUSE + 1)).filter((term) => bound.own.has(term));
  const isAsFit = claim.value.kind === "measure" && said.length > 0 && said.every((term) => rival.own.has(term));
  const isLoose = !bound.fact.labelled && rival.fact.section.join() === bound.fact.section.join();
  const isBeside = rival.citation.text === bound.citation.text;
  if ((isAsFit && (isBeside || isLoose)) || (isBeside && isLoose && rival.bound !== bound.bound)) return true;
  const isPassing = namedAt < QUESTION && coverage(bound, mentions.slice(OWN_CLAUSE, OWN_CLAUSE + 1)) < 1;
  const isAskedFor = rival.subject.some((term) => mentions[QUESTION]?.terms.has(term) && !isVague(term));
  return isPassing && isAskedFor && !bound.subject.some((term) => mentions[QUESTION]?.terms.has(term));
}

/** "Rooms run from $189 to $1,250" spans all that is listed under a word that was said, or all that is listed. */
export function checkSpan(check: Case, index: FactIndex): Standing | null {
  const { value } = check.claim;
  if (value.kind !== "amount" || !value.upper) return null;
  const said = check.mentions
    .slice(0, QUESTION + 1)
    .flatMap(({ terms }) => [...terms].filter((term) => !isVague(term)));
  const isUnder = ({ fact, terms }: Entry): boolean =>
    said.length === 0 || [...terms, ...subjectWords(fact.citation.text)].some((term) => said.includes(term));
  return supportIn(
    check,
    endsOf(value).flatMap((end) => entriesWithValue(index, end).slice(0, MAX_RIVALS).filter(isUnder)),
  );
}

/** Before a value is called wrong: what the other facts that have it make of it. Null when all are ruled out. */
export function checkRivals(check: Case, index: FactIndex, binding: Binding, bound?: Entry): Standing | null {
  if (!bound || binding.namedAt === Infinity) return null;
  const rivals = entriesWithValue(index, check.claim.value)
    .slice(0, MAX_RIVALS)
    .filter((rival) => fits(check, rival));
  const better = rivals.filter((rival) => fitsBetter(check, rival, bound));
  const isInPlay = (rival: Entry): boolean =>
    mayBeMeant(check, rival, bound, binding) || isChosenByChance(check, rival, bound);
  return supportIn(check, withVersions(better, check.mentions, index)) ?? (rivals.some(isInPlay) ? UNSURE : null);
}
