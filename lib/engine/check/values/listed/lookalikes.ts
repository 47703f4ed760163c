import type { Mention } from "@/lib/engine/check/values/mentions";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import type { Entry } from "./entry";
import type { FactIndex } from "./fact-index";
import { coverage } from "./narrow";

/** Work that is done to a thing, and is not the thing or its replacement. */
const UPKEEP = new Set(
  subjectWords(
    `rotation test inspection balancing alignment cleaning wash polish flush recharge disposal removal storage
    sharpening tuning adjustment whitening patch recycling rental hire`,
  ),
);
const AS_GOODS = /\b(?:new|buy|sell|replac\w+|(?:how much (?:is|for)|what does|price of) an?) ((?:\S+ ?){1,3})/gi;

/** The talk is of a thing that no heading, column or detail has, and nor has this fact. */
export function isStray(mention: Mention, index: FactIndex, entry?: Entry): boolean {
  return mention.topic().some((word) => !index.descriptive.has(word) && !entry?.subject.includes(word));
}

const NUMBERED = /\b(?!(?:under|over|to|than|up|of|for|ages?|is|at)\b)(\p{L}+)[ -]?(\d+)(?!\d|[.,:~]\d)/gu;

/** "iPhone 15" is not "iPhone 13", whether a row or a heading has that name. */
export function isAnotherModel({ fact }: Entry, near: Mention[]): boolean {
  const own = [...`${fact.section.join()},${fact.labelled ? fact.subject : ""}`.toLowerCase().matchAll(NUMBERED)];
  const said =
    own.length > 0 ? near.flatMap(({ text }) => [...withDigits(text.toLowerCase()).digits.matchAll(NUMBERED)]) : [];
  return own.some(
    ([, name, number]) => said.some((other) => other[1] === name) && !said.some((other) => other[2] === number),
  );
}

/** "A new tire" is not a "Tire rotation". */
function isTheThingItself({ subject, fact }: Entry, near: Mention[]): boolean {
  const isUpkeep = subject.some((term) => UPKEEP.has(term) && !near.some(({ terms }) => terms.has(term)));
  if (!isUpkeep || (!fact.labelled && subject.length > 3)) return false;
  const goods = near.flatMap(({ text }) =>
    [...text.matchAll(AS_GOODS)].flatMap(([, words = ""]) => subjectWords(words)),
  );
  return goods.some((word) => subject.includes(word));
}

/** The facts share words with what the call is about, and are about something else. */
export function areLookalikes(best: Entry[], near: Mention[], naming: Mention, index: FactIndex): boolean {
  // "A camera repair on a Pixel 7" names a row, and a column that the table lacks.
  const row = best.length > 1 ? subjectWords(/\b(?:on|for) (.*)/s.exec(naming.text)?.[1] ?? "") : [];
  return best.every(
    (entry) =>
      isAnotherModel(entry, near) ||
      isTheThingItself(entry, near) ||
      // "Brake rotors" shares a word with "Front brake pads".
      (coverage(entry, near) <= 0.5 && isStray(naming, index, entry)) ||
      (entry.column !== "" &&
        row.some((word) => entry.subject.includes(word)) &&
        near.some((said) => isStray(said, index, entry))),
  );
}
