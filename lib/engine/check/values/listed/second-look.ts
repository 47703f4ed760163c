import { supporting } from "@/lib/engine/check/values/compare";
import { OWN_CLAUSE, QUESTION } from "@/lib/engine/check/values/mentions";
import type { Case } from "@/lib/engine/check/values/standing";
import { isVague } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { endsOf } from "@/lib/engine/values/same-value";
import { type Binding, bind } from "./bind";
import { type Entry, entriesWithValue, type FactIndex } from "./fact-index";
import { coverage, saidTerms } from "./narrow";

const MAX_RIVALS = 50;
const IS_AN_EXTRA = /\b(?:more|extra|adds?|additional|surcharge|supplement)\b/i;

/** A fact with the claimed value that accounts for all that was said of the bound one, and more. */
function betterFit({ claim, mentions }: Case, index: FactIndex, bound: Entry): Entry | undefined {
  const explained = saidTerms(bound, mentions);
  return entriesWithValue(index, claim.value)
    .slice(0, MAX_RIVALS)
    .find((rival) => {
      const said = saidTerms(rival, mentions);
      // A sentence that runs on after "Box office: …" is named by its own words, not by that label.
      const runsOn =
        said.filter((term) => rival.own.has(term) && !rival.subject.includes(term)).length >= 2 &&
        /\. \p{Lu}/u.test(rival.fact.citation.text);
      const isNamed = runsOn || (rival.fact.labelled ? coverage(rival, mentions) === 1 : coverage(rival, mentions) > 0);
      const isOtherSubject = rival.fact.subject !== bound.fact.subject;
      return (
        isNamed && isOtherSubject && said.length > explained.length && explained.every((term) => said.includes(term))
      );
    });
}

/** In a sentence of specifications, the words before a measure do not make it the only one that they describe. */
function equalFit({ claim, mentions }: Case, index: FactIndex, bound: Entry): Entry | undefined {
  if (claim.value.kind !== "measure") return undefined;
  const ownSaid = (entry: Entry): string[] =>
    saidTerms(entry, mentions.slice(OWN_CLAUSE, OWN_CLAUSE + 1)).filter((term) => entry.own.has(term));
  const explained = ownSaid(bound);
  return entriesWithValue(index, claim.value)
    .filter(({ fact }) => fact.section.slice(0, 2).join() === bound.fact.section.slice(0, 2).join())
    .find((rival) => {
      const said = ownSaid(rival);
      const isLoose = !bound.fact.labelled || bound.fact.citation.text === rival.fact.citation.text;
      return isLoose && said.length > 0 && explained.every((term) => said.includes(term));
    });
}

/** "The $8 fee is waived" shares more words with the balance that waives it, and is about the fee in that sentence. */
function besideAThreshold({ claim }: Case, index: FactIndex, { fact }: Entry): Entry | undefined {
  if (fact.bound !== "limit" || claim.bound === "limit" || !/^ (?:\w+ )?(?:fee|charge)\b/i.test(claim.trail))
    return undefined;
  return entriesWithValue(index, claim.value).find(
    (rival) => rival.fact.bound === null && rival.fact.citation.text === fact.citation.text,
  );
}

/** "A deep clean costs $80 more" makes $230 right, when the call names something that costs $150. */
function withItsBase({ claim, mentions }: Case, index: FactIndex, extra: Entry): Entry[] {
  const { value, subject, qualifier } = extra.fact;
  if (value.kind !== "amount" || claim.value.upper || !IS_AN_EXTRA.test(`${subject} ${qualifier}`)) return [];
  const readings = claim.value.readings.map((said) => Math.round((said - (value.readings[0] ?? 0)) * 100) / 100);
  const base = entriesWithValue(index, { ...claim.value, readings }).find(
    (entry) =>
      entry !== extra && saidTerms(entry, mentions).some((term) => entry.own.has(term) && !extra.own.has(term)),
  );
  return base ? [base, extra] : [];
}

/** A passing word in the reply can name the wrong subject; the question then still holds the right one. */
function answersTheQuestion({ claim, mentions, conversation }: Case, index: FactIndex, binding: Binding): Entry[] {
  const isAlone = conversation.agent(0).values.filter(({ kind }) => kind === claim.value.kind).length <= 1;
  const own = mentions.slice(OWN_CLAUSE, OWN_CLAUSE + 1);
  const isPassing = (entry: Entry): boolean =>
    entry.subject.every(isVague) ||
    (coverage(entry, own) < 1 && !entry.subject.some((term) => own[0]?.topic().includes(term)));
  if (binding.namedAt >= QUESTION || !isAlone || !binding.best.every(isPassing)) return [];
  const asked = bind(claim, mentions, index, QUESTION);
  const boundTerms = new Set(binding.best.flatMap(({ subject }) => subject).filter((term) => !isVague(term)));
  const isSameSubject = asked?.best.some(({ subject }) => subject.some((term) => boundTerms.has(term)));
  if (!asked || asked.stray || asked.namedAt === Infinity || isSameSubject) return [];
  return supporting(claim, asked.best, conversation.caller(0).text);
}

/** "Rooms run from $189 to $1,250" spans all that is listed under a word that was said, suites too. */
function cheapestToDearest({ claim, mentions }: Case, index: FactIndex): Entry[] {
  if (claim.value.kind !== "amount" || !claim.value.upper) return [];
  const said = mentions.slice(0, QUESTION + 1).flatMap(({ terms }) => [...terms].filter((term) => !isVague(term)));
  const [cheap = [], dear = []] = endsOf(claim.value).map((end) => entriesWithValue(index, end));
  const wordsOf = ({ fact }: Entry): string[] => subjectWords(`${fact.section.join(" ")} ${fact.citation.text}`);
  const areAlike = (one: Entry, other: Entry): boolean =>
    one.fact.qualifier === other.fact.qualifier &&
    said.some((term) => [one, other].every((end) => wordsOf(end).includes(term)));
  return cheap.flatMap((one) => dear.filter((other) => areAlike(one, other)).map((other) => [one, other]))[0] ?? [];
}

/** Before a value is called wrong: the facts that support it on another fair reading of the call. */
export function secondLook(check: Case, index: FactIndex, binding: Binding, bound: Entry | undefined): Entry[] {
  const rival =
    bound && binding.namedAt < Infinity
      ? (betterFit(check, index, bound) ?? equalFit(check, index, bound) ?? besideAThreshold(check, index, bound))
      : undefined;
  if (rival) return [rival];
  const parts = [...(bound ? withItsBase(check, index, bound) : []), ...cheapestToDearest(check, index)];
  return parts.length > 0 ? parts : answersTheQuestion(check, index, binding);
}
