import type { Mention } from "@/lib/engine/check/values/mentions";
import { isVague } from "@/lib/engine/check/values/terms";
import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import type { Entry, FactIndex } from "./fact-index";
import { coverage } from "./narrow";

/** Work that is done to a thing, and is not the thing or its replacement. */
const UPKEEP = new Set(
  subjectWords(
    `rotation test inspection balancing alignment cleaning wash polish flush recharge disposal removal storage
    sharpening tuning adjustment whitening patch recycling rental hire`,
  ),
);
const AS_GOODS = /\b(?:new|buy|sell|replac\w+|(?:how much (?:is|for)|what does|price of) an?) ((?:\S+ ?){1,3})/gi;
const NUMBERED = /(\p{L}+) ?(\d+)\b(?![.,:~]\d)/gu;

export function isStray(mention: Mention, index: FactIndex, entry?: Entry): boolean {
  return mention.topic().some((word) => !index.descriptive.has(word) && !entry?.subject.includes(word));
}

/** "Brake rotors" shares a word with "Front brake pads". */
function sharesOneWord(entry: Entry, near: Mention[], naming: Mention, index: FactIndex): boolean {
  const share = coverage(entry, near);
  return share <= 0.5 && share * entry.subject.length < 2 && isStray(naming, index, entry);
}

/** "A new tire" is not a "Tire rotation". */
function isTheThingItself({ subject, fact }: Entry, unsaid: string[], near: Mention[]): boolean {
  if ((!fact.labelled && subject.length > 3) || !unsaid.some((term) => UPKEEP.has(term))) return false;
  const goods = near.flatMap(({ text }) =>
    [...text.matchAll(AS_GOODS)].flatMap(([, words = ""]) => subjectWords(words)),
  );
  return goods.some((word) => subject.includes(word) && !isVague(word));
}

/** "iPhone 15" is not "iPhone 13". */
function isAnotherModel({ fact }: Entry, unsaid: string[], naming: Mention): boolean {
  if (!fact.labelled || !unsaid.some((term) => /^\d+$/.test(term))) return false;
  const said = [...withDigits(naming.text.toLowerCase()).digits.matchAll(NUMBERED)];
  return [...fact.subject.toLowerCase().matchAll(NUMBERED)].some(
    ([, name = "", number]) =>
      /^(?!under|over|to|than|up|of|for|ages?)/.test(name) &&
      said.some((other) => other[1] === name) &&
      !said.some((other) => other[2] === number),
  );
}

/** "A camera repair on a Pixel 7" names a row, and a column that the table lacks. */
function isAnotherColumn(best: Entry[], near: Mention[], naming: Mention, index: FactIndex): boolean {
  if (best.length < 2 || best.some(({ fact }) => !fact.labelled || fact.subject !== best[0]?.fact.subject))
    return false;
  const [, asked = "", row = ""] = /^(.*)\b(?:on|for) (.*)$/is.exec(naming.text) ?? [];
  const words = subjectWords(asked).filter((word) => !isVague(word));
  const isUnknown = (word: string): boolean => !index.descriptive.has(word) && !best[0]?.subject.includes(word);
  return (
    words.every(isUnknown) &&
    subjectWords(row).some((word) => best[0]?.subject.includes(word)) &&
    near.some((mention) => mention.topic().some((word) => words.includes(word)))
  );
}

/** The facts share words with what the call is about, and are about something else. */
export function areLookalikes(
  best: Entry[],
  mentions: Mention[],
  near: Mention[],
  naming: Mention,
  index: FactIndex,
): boolean {
  const isLookalike = (entry: Entry): boolean => {
    const unsaid = entry.subject.filter((term) => !mentions.some(({ terms }) => terms.has(term)));
    return (
      sharesOneWord(entry, near, naming, index) ||
      isTheThingItself(entry, unsaid, near) ||
      isAnotherModel(entry, unsaid, naming)
    );
  };
  return best.every(isLookalike) || isAnotherColumn(best, near, naming, index);
}
