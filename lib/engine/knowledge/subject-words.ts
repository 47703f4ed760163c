import { contentWords } from "./words";

/** Words that say what kind of value follows, or fill a sentence, and so name no subject. */
const GENERIC = new Set(
  contentWords(
    `price pricing cost charge fee rate amount total usd eur gbp dollar buck euro cent pound percent time date duration
    phone telephone tel number address contact call reach located minute min hour hr pm take run come start include
    value result data job work done offer pay paid set depend range between available estimate quote`,
  ),
);

/** Everyday words for one thing, each mapped to the first. */
const SYNONYMS = new Map(
  [
    "depart departure leave",
    "arrive arrival land",
    "return inbound",
    "child children kid",
    "warranty guarantee",
    "tire tyre",
    "cut haircut",
    "vaccine vaccination shot jab",
    "dental teeth tooth",
    "labor labour",
    "copay copayment",
    "diagnostic diagnosis diagnose",
    "deliver delivery",
    "month monthly",
    "night nightly",
    "year yearly annual",
    "week weekly",
    "day daily",
    "bed bedroom",
    "bath bathroom",
    "bicycle bike",
    "register registration",
    "bag luggage baggage",
    "exam examination",
    "television tv",
    "refrigerator fridge",
    "sofa couch",
    "bus buses",
    "minibus minibuses",
  ].flatMap((group) => contentWords(group).map((word, _, [first = word]) => [word, first] as const)),
);

export const usualWord = (word: string): string => SYNONYMS.get(word) ?? word;

/** The words of the text that can tell one subject from another. */
export function subjectWords(text: string): string[] {
  return contentWords(text)
    .filter((word) => !GENERIC.has(word))
    .map(usualWord);
}

/** What a price may be "per". */
export const PERIODS = new Set(subjectWords("day night week month year person"));
