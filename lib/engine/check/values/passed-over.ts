import { subjectWords } from "@/lib/engine/knowledge/subject-words";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { isAgentsEarlier, isCallers, type Mention } from "./mentions";
import { only } from "./terms";

const DECLINED =
  /(?:\b(?:no|non|not|without)|n['’]t (?:need|want)|\b(?:skip|hold|forget|minus|leave o(?:ut|ff))(?= the )|\binstead of)[ -](?:as |for )?(?:an? |the |any |it |them )?([\p{L}-]+)/giu;
const AGREES =
  /^\W*(?:(?:oh|um|uh|well)\W+)?(?:yes|yeah|yep|sure|please|ok(?:ay)?(?=\W*(?:$|yes|sure|please|do))|correct|exactly|go ahead|sounds good|that['’]s right|how much (?:is|would) that(?: be| cost)?(?=\W*$)|(?:I|we|it|he|she|they) (?:am|are|is|do|does|would)(?=[.,!]|$))\b/i;
/** "Yeah, no" and "Yeah, I'm not" */
const TAKES_IT_BACK = /^[^.?!]*(?:\b(?:no|nope|not|never)|n['’]t)\b/i;
const OPEN_QUESTION = /\b(?:what|which|who|when|where|how|why)\b/i;

/** The "express" of "I don't need express". */
export function declinedIn(text: string): string[] {
  return [...text.matchAll(DECLINED)].flatMap(([, word = ""]) => subjectWords(word));
}

/** The agent said this in an earlier turn, and the caller neither said yes to it nor asked its price. */
export function isNotTakenUp(mentions: Mention[], at: number): boolean {
  const answer = mentions[at - 1]?.text ?? "";
  return isAgentsEarlier(at) && (!AGREES.test(answer) || TAKES_IT_BACK.test(answer));
}

/** The words that only the agent's yes-or-no questions have: the "member" of "Are you a member?" */
function offeredIn(text: string): string[] {
  const sentences = text.includes("?") ? sentencesOf(text).map((sentence) => sentence.text) : [];
  const offers = sentences.filter((sentence) => sentence.endsWith("?") && !OPEN_QUESTION.test(sentence));
  if (offers.length === 0) return [];
  const stated = subjectWords(sentences.filter((sentence) => !offers.includes(sentence)).join(" "));
  return subjectWords(offers.join(" ")).filter((word) => !stated.includes(word));
}

/** For each stretch, the words that choose no fact: the caller has since declined them, or never took up the offer. */
export function passedOverIn(mentions: Mention[]): string[][] {
  const declined: string[] = [];
  return mentions.map(({ text }, at) => {
    if (isCallers(at)) declined.push(...declinedIn(text));
    return [...declined, ...(isNotTakenUp(mentions, at) ? offeredIn(text) : [])];
  });
}

export function withoutPassedOver(mentions: Mention[]): Mention[] {
  const passedOver = passedOverIn(mentions);
  return mentions.map((mention, at) => {
    const words = passedOver[at];
    return words?.length ? { ...mention, terms: only(mention.terms, (term) => !words.includes(term)) } : mention;
  });
}
