import { PERIODS, subjectWords } from "@/lib/engine/knowledge/subject-words";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { sameValue } from "@/lib/engine/values/same-value";
import type { Claim } from "./claims";
import type { Conversation } from "./conversation";
import { isVague } from "./terms";

/** A claim's subject, where it is named by its place in a list. `option` is null when the list could not be read. */
export type Reference = { option: string | null; others: string[] };

const PLACES = ["first|former|one|1", "second|two|2", "third|three|3", "fourth|four|4", "last|latter"];
const POINTS_AT =
  /\b(?:the|that) (?<!\bon the )(first|former|second|third|fourth|last|latter)(?= (?:one|option|choice|is|costs?|please)\b|[.,?!]|$)|\b(?:option|number) (one|two|three|four|[1-4])\b(?![ -]?\d)/gi;
const TURNS_IT_DOWN = /\b(?:not|no|too|than|other|else|instead)\b|n['’]t\b/i;
const NUMBERED = /^\W*(?:option )?\d\b[.):]/gim;
const BETWEEN_OPTIONS = /,(?!\d)(?: (?:and|or))? | (?:and|or) /;
/** A reply that has said more than this has described the option itself. */
const MAX_PREAMBLE = 120;

const tellingWords = (text: string): string[] => subjectWords(text).filter((word) => !isVague(word));

/** The options in a numbered list, or in the one sentence that lists any. */
function optionsIn(text: string): string[] {
  const numbered = text.split(NUMBERED).slice(1);
  if (numbered.length > 1) return numbered;
  const lists = sentencesOf(text)
    .map((sentence) => sentence.text.replace(/^(?:.*: |\w+, )|, (?:what|how|which)\b.*/gi, "").split(BETWEEN_OPTIONS))
    .filter((parts) => parts.length > 1);
  const [parts = []] = lists.length === 1 ? lists : [];
  // In "Garden is $120, with a view, and Ocean is $185", the commas part more than the options.
  const sizes = new Set(parts.map((part) => findValues(part).length));
  return sizes.size === 1 && parts.every((part) => /\d/.test(part) || tellingWords(part).length > 0) ? parts : [];
}

/** "The second one", in the claim's own clause or in the question. */
function pointedAt({ lead, trail }: Claim, conversation: Conversation): Reference | null {
  const [own, asked] = [`${lead}${trail}`, conversation.caller(0).text];
  const isOwn = own.search(POINTS_AT) >= 0;
  const [pointer, another] = (isOwn ? own : asked).matchAll(POINTS_AT);
  if (!pointer || (!isOwn && TURNS_IT_DOWN.test(asked))) return null;
  const lists = [...(isOwn && asked.search(POINTS_AT) < 0 ? [asked] : []), conversation.agent(1).text];
  const options = lists.map(optionsIn).find((list) => list.length > 0) ?? [];
  // With no list before it, the reply only numbers its own options.
  if (options.length === 0 && asked.search(POINTS_AT) < 0) return null;
  const place = PLACES.findIndex((words) => words.split("|").includes((pointer[1] ?? pointer[2] ?? "").toLowerCase()));
  const option = another ? undefined : options.at(place === PLACES.length - 1 ? -1 : place);
  return { option: option ?? null, others: options.filter((each) => each !== option) };
}

/** The claim's own name in "Starter and Family are $39 and $59 respectively", or else in the question's list. */
function respective({ value, sentence }: Claim, conversation: Conversation): Reference | null {
  const { text, values } = conversation.agent(0);
  const end = sentence.start + sentence.text.length;
  const listed = values.filter(({ kind, start }) => kind === value.kind && start >= sentence.start && start < end);
  const before = text.slice(sentence.start, listed[0]?.start);
  const rest = listed.map((each, at) => text.slice(each.end, listed[at + 1]?.start ?? end)).join("");
  const isBareList = listed.length > 1 && /^(?:\W|and)*$/.test(rest) && subjectWords(before).length === 0;
  if (!isBareList && !/\b(?:respectively|in that order)\b/i.test(sentence.text)) return null;
  const names = [before, conversation.caller(0).text, text.slice(0, sentence.start), conversation.caller(1).text]
    .map((words) => words.split(/[,?.]| and /).filter((name) => subjectWords(name).length > 0))
    .find((list) => list.length >= listed.length);
  const option = names?.at(listed.findIndex(({ start }) => start === value.start) - listed.length);
  return option ? { option, others: [] } : null;
}

/** Null as well where the reply names an option itself. */
export function referenceOf(claim: Claim, conversation: Conversation): Reference | null {
  const pointed = pointedAt(claim, conversation);
  if (!pointed) return respective(claim, conversation);
  const listed = new Set(tellingWords(pointed.option ? pointed.others.join(" ") : conversation.agent(1).text));
  const shared = tellingWords(pointed.option ?? "");
  const upToIt = conversation.agent(0).text.slice(0, claim.value.start);
  const own = tellingWords(`${upToIt} ${claim.trail}`).filter((word) => !PERIODS.has(word));
  const namesOne = upToIt.length > MAX_PREAMBLE || own.some((word) => listed.has(word) && !shared.includes(word));
  return namesOne ? null : pointed;
}

/** The value is true of something, and the list does not show that it is true of the option that was meant. */
export function mayBeAnotherOption({ value }: Claim, { option, others }: Reference): boolean {
  const gives = (text: string): boolean => findValues(text).some((said) => sameValue(said, value));
  return option === null || (!gives(option) && others.some(gives));
}
