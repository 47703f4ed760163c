import { toCardinal as ar } from "n2words/ar-SA";
import { toCardinal as bn } from "n2words/bn-BD";
import { toCardinal as de } from "n2words/de-DE";
import { toCardinal as es } from "n2words/es-ES";
import { toCardinal as fr } from "n2words/fr-FR";
import { toCardinal as gu } from "n2words/gu-IN";
import { toCardinal as hi } from "n2words/hi-IN";
import { toCardinal as id } from "n2words/id-ID";
import { toCardinal as it } from "n2words/it-IT";
import { toCardinal as kn } from "n2words/kn-IN";
import { toCardinal as mr } from "n2words/mr-IN";
import { toCardinal as nl } from "n2words/nl-NL";
import { toCardinal as pa } from "n2words/pa-IN";
import { toCardinal as pl } from "n2words/pl-PL";
import { toCardinal as pt } from "n2words/pt-PT";
import { toCardinal as ru } from "n2words/ru-RU";
import { toCardinal as ta } from "n2words/ta-IN";
import { toCardinal as te } from "n2words/te-IN";
import { toCardinal as tr } from "n2words/tr-TR";
import { toCardinal as ur } from "n2words/ur-PK";
import { groupedBy } from "@/lib/base/grouped-by";

/** A language's words for 0 to 99 and for the hundreds and thousands, in lower case and with spaces for hyphens, and the digits that each stands for. */
export type NumberWords = Map<string, string>;

type Speller = (value: number) => string;

/** Other spellings and forms of a number, by its value. */
const ALSO = new Map<Speller, Record<number, string>>([
  [es, { 1: "un una", 100: "ciento" }],
  [fr, ["", "une"]],
  [de, ["", "ein", "zwo"]],
  [nl, ["", "een"]],
  [pt, { 1: "uma", 2: "duas", 6: "meia", 100: "cento" }],
  [ru, ["нуль", "одна", "две"]],
  [ar, ["زيرو", "واحدة", "اثنين اتنين", "تلاتة ثلاث", "اربعة أربع", "خمس", "ست", "سبع", "تمانية ثمان", "تسع"]],
  [
    hi,
    [
      "ज़ीरो जीरो सिफ़र सिफर shunya shoonya sifar",
      "वन ek",
      "टू do",
      "थ्री teen tin",
      "फ़ोर फोर char chaar",
      "पांच पाच फ़ाइव फाइव paanch panch paach",
      "छः छ छे छै सिक्स chhe chhah chah cheh che",
      "सेवन saat sat",
      "एट aath ath aat",
      "नाइन nau",
    ],
  ],
]);

/** English speech says these twice in a row too. */
const ALSO_ENGLISH = ["um", "on", "do", "zero", "six"];

const SPELLED = [...Array(100).keys(), ...[1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((digit) => [digit * 100, digit * 1_000])];

function wordsOf(spell: Speller): NumberWords {
  const spellings = SPELLED.map((value) =>
    [spell(value), ...(ALSO.get(spell)?.[value]?.match(/\S+/g) ?? [])]
      .map((word) => word.replaceAll("-", " ").replace(/(?<=vingt|cent)s$/, ""))
      .flatMap((word) => [word, word.normalize("NFC"), word.normalize("NFD").replace(/[\u0300-\u036f]/g, "")])
      .map((word) => [word, String(value)] as const),
  );
  return new Map(spellings.flat());
}

let known: Map<string, { word: string; language: NumberWords }[]> | undefined;

function languagesWith(word: string): NumberWords[] {
  known ??= groupedBy(
    [ar, bn, de, es, fr, gu, hi, id, it, kn, mr, nl, pa, pl, pt, ru, ta, te, tr, ur]
      .map(wordsOf)
      .flatMap((language) => [...language.keys()].map((each) => ({ word: each, language }))),
    (entry) => entry.word,
  );
  return known.get(word)?.map(({ language }) => language) ?? [];
}

/**
 * The language, besides English, in which a text says numbers. Only one is read at a time, since a number in one is a
 * plain word in another: "um" is 1 in Portuguese. In Latin letters it takes two number words close together.
 */
export function otherLanguageOf(text: string): NumberWords | undefined {
  const hits = new Map<NumberWords, { count: number; at: number; isSure: boolean }>();
  for (const [at, word] of (text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? []).entries()) {
    for (const language of languagesWith(word)) {
      const last = hits.get(language);
      const follows = last !== undefined && at - last.at <= 2 && !ALSO_ENGLISH.includes(word);
      const isSure = last?.isSure || follows || !/\p{Script=Latin}/u.test(word);
      hits.set(language, { count: (last?.count ?? 0) + 1, at, isSure });
    }
  }
  return [...hits].filter(([, { isSure }]) => isSure).sort(([, a], [, b]) => b.count - a.count)[0]?.[0];
}

const SYSTEMS = "arab arabext beng deva fullwide gujr guru hanidec knda mlym tamldec telu thai".split(" ");
const KOREAN = "영일이삼사오육칠팔구";

const FIGURES = new Map([
  ...SYSTEMS.map((system) => (9_876_543_210).toLocaleString(`en-u-nu-${system}`, { useGrouping: false })).flatMap(
    (figures) => [...figures].reverse().map((figure, value) => [figure, String(value)] as const),
  ),
  ...[...KOREAN].map((figure, value) => [figure, String(value)] as const),
  ["공", "0"],
  ["零", "0"],
  ["幺", "1"],
]);

/** Korean's digits are also syllables of many words, so it takes four in a row. */
const OTHER_FIGURES = new RegExp(`(?:[공${KOREAN}] ?){4,}|(?![공${KOREAN}])[${[...FIGURES.keys()].join("")}]`, "g");

/** With the figures of every script as 0 to 9, each in the place of the one that it stands for. */
export function withPlainFigures(text: string): string {
  return text.replace(OTHER_FIGURES, (figures) => [...figures].map((each) => FIGURES.get(each) ?? each).join(""));
}
