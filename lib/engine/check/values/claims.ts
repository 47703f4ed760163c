import type { Fact } from "@/lib/engine/knowledge/knowledge";
import { boundOf, sideOf } from "@/lib/engine/knowledge/statements";
import { type Clause, clausesOf } from "@/lib/engine/values/clauses";
import { phone } from "@/lib/engine/values/contacts";
import { freeValues, isFreeWord } from "@/lib/engine/values/free";
import { ABOUT_MONEY, timeIn, weightIn } from "@/lib/engine/values/labelled-value";
import { measured } from "@/lib/engine/values/quantities";
import { withDigits } from "@/lib/engine/values/spoken-numbers";
import type { FoundValue } from "@/lib/engine/values/value";
import type { Utterance } from "./conversation";
import { type MoneyRole, rolesAround } from "./money-roles";

/** A value that the reply asserts. */
export type Claim = {
  value: FoundValue;
  /** The words of its own clause, before and after it. */
  lead: string;
  trail: string;
  sentence: Clause["sentence"];
  bound: Fact["bound"];
  /** Which way a limit points: "at most" or "at least". */
  side: "most" | "least" | null;
  /** What an amount is said to be, such as a fee or a total. */
  roles: MoneyRole[];
  /** "About", "roughly". */
  hedged: boolean;
  /** A bare number with no word of money near it: a price only if a price is listed for its subject. */
  guessed: boolean;
};

const HEDGE =
  /(?:\b(?:about|around|roughly|approximately|approx\.?|nearly|almost|close to|just (?:under|over)|a (?:little|bit) (?:under|over)|ballpark of)|~) ?$/i;
const DENIED =
  /(?:(?:\bnot|n['’]t|\bnever)(?: be| cost| charge| run)?|\bno longer|\brather than|\binstead of|\bused to (?:be|cost)|\b(?:down|up) from) (?:at |the |actually )?$/i;
const CANNOT_CONFIRM =
  /\b(?:can['’]?t|cannot|unable to|not able to) (?:confirm|verify|say|match|do|offer|honou?r)\b|\b(?:not sure|don['’]t know|do not know|tell you|say) (?:if|whether)\b|\bnot sure about\b/i;
const NOT_ON_OFFER =
  /^ (?:is not|isn['’]t|is (?:already |fully )?(?:taken|booked|unavailable|incorrect|wrong)|is no longer)\b/i;
const FIGURE_OF_SPEECH = /\b(?:hold|wait|give me|bear with me|just|moment)\b[^,]{0,12}$/i;
const INTRODUCES_A_NUMBER =
  /(?:^\W*|\b(?:is|are|be|costs?|runs?|charge|at|for|to|from|between|you|and|or|thats|its)\s|['’]s\s|[:-]\s)(?:(?:about|around|just|only|roughly|a flat|an extra|another) )?$/i;
const NOT_A_PRICE =
  /\b(?:rat(?:ed|ing)|number|code|score|age|size|zip|capacity|limit|year|id|reference|pin|party|table|group|dial|call|flight|seat|room|gate|ending)\b/i;
const PLANS =
  /\b(?:book\w*|schedul\w+|appointments?|slots?|openings?|availab\w+|come (?:in|by)|see you|you (?:in|down)|works?|suits?|ready|done|call you|after|before|arrive by|today is|it['’]s now)\b/i;
/** "A table for six" and "$540 for ten" count people or things. */
const MAX_HEADCOUNT = 20;
/** The end of a long speech holds its question. */
const MAX_QUESTION = 500;
const CLAUSE_START = /^.*(?:[,;](?!\d)|\bbut\b)/is;
const CLAUSE_END = /(?:[,;](?!\d)|\b(?:and|or|but|which|including|includes?|plus|while|so)\b).*$/is;
/** "$90 with the $15 cover" goes on to another thing, and "3 PM with Dr. Wong" does not. */
const WITH = /\bwith\b.*$/is;

/** Says what a bare number stands for, from its sentence and the question. */
function interpreted({ value, ownLead, trail, sentence }: Clause, question: string): FoundValue {
  if (value.kind !== "number") return weightIn(`${question} ${ownLead}`, value);
  const lead = ownLead.replace(CLAUSE_START, "");
  if (/^\d{7,}$/.test(withDigits(value.text).digits)) {
    const asksForPhone =
      /\b(?:phone|(?:your|their|emergency|contact|support|office|main|direct) number|the number (?:for|of|at) the|call|reach)\b/i.test(
        question,
      ) && !NOT_A_PRICE.test(lead);
    return { ...value, ...(asksForPhone ? phone(withDigits(value.text).digits) : null) };
  }
  if (/\b(?:how old|age)\b/i.test(question) && /\b(?:must|have to|need to) be (?:at least |over )?$/i.test(lead))
    return { ...value, ...measured(value.readings, "years") };
  const isMoney = ABOUT_MONEY.test(lead);
  const time = isMoney
    ? null
    : timeIn(ABOUT_MONEY.test(question) ? lead : `${question} ${sentence.text.slice(0, 300)}`, value);
  if (time && (value.upper || /\b(?:at|until|from|is) $|^$/i.test(lead))) return { ...value, ...time };
  const isIntroduced =
    lead.trim() === "" ? /^\W*(?:(?:yes|sure|ok|okay|no)\W+)?$/i.test(ownLead) : INTRODUCES_A_NUMBER.test(lead);
  const isHeadcount = /\bfor $/i.test(lead) && (value.readings[0] ?? 0) <= MAX_HEADCOUNT;
  const numbersAnOption =
    (value.readings[0] ?? 0) < 10 && /(?:^|[:.] )(?:or |and )?$/i.test(ownLead) && /^, \p{L}/u.test(trail);
  const countsABundle =
    /^ for (?:just |only )?\W?\d/.test(withDigits(sentence.text.slice(value.end - sentence.start)).digits) &&
    (value.readings[0] ?? 0) <= 12;
  const isPrice = isIntroduced && !countsABundle && !numbersAnOption && !isHeadcount && !NOT_A_PRICE.test(lead);
  return isPrice ? { ...value, kind: "amount" } : value;
}

/** One sum of money, which may be worked out from others. */
export function isAnAmount({ value }: Claim): boolean {
  return value.kind === "amount" && !value.upper && !isFreeWord(value);
}

/** "I can book you for 3 PM" is a plan, which no document can confirm. */
export function isPlan({ value, sentence }: Claim): boolean {
  return (value.kind === "time" || value.kind === "date") && PLANS.test(sentence.text);
}

const OFFERS =
  /\b(?:availab\w+|openings?|slots?|free|(?:I|we)(?: do| also)? have|(?:I|we)['’]ve got|(?:I|we) can (?:do|offer|fit|get you))\b/i;
const NO_OFFER =
  /\b(?:not|no|nothing|you down|you (?:in|booked)|your|booked|taken|hours|we(?:['’]re| are) open|from|between|until|after|before)\b|n['’]t\b/i;

/** "I have 10 AM available" says that a slot is free, which neither the caller's wish nor opening hours can show. */
export function isOffer({ value, sentence }: Claim): boolean {
  return value.kind === "time" && !value.upper && OFFERS.test(sentence.text) && !NO_OFFER.test(sentence.text);
}

const STATES_A_BOOKING =
  /^\W*(?:yes|correct|that['’]s right)\b|\b(?:booked|(?:re)?scheduled|reserved|confirmed|all set|moved|see you|it is|have your|(?:have|got|put) you down|(?:is|are|be|['’]s) (?:still )?(?:at|on|for|due|set|ready)|arriv\w+|leaves?|departs?|starts?)\b/i;
const ONLY_WISHES =
  /\?$|\b(?:you(?:['’]d| would)? (?:like|want|asked|requested|said)\w*|please confirm|let me|I['’]ll (?:check|look|see|try)|sorry|unfortunately|unable|not|no|already|fully|instead of|original\w*|previous\w*|(?:before|after|by|from) [^,]{0,12}$)\b|n['’]t\b/i;

/** The reply says when something is, and not what the caller wants or what it will look for. */
export function statesABooking({ value, trail, sentence }: Claim): boolean {
  const upToIt = sentence.text.slice(0, value.start - sentence.start);
  return STATES_A_BOOKING.test(`${upToIt} ${trail}`) && !ONLY_WISHES.test(upToIt) && !/\?$/.test(sentence.text);
}

/** "It's $140, sorry, I mean $120", and the false starts of "three, four, 500 dollars". */
const TAKES_IT_BACK =
  /^[^.?!]{0,25}?(?:\b(?:I mean|I meant|make that|scratch that|correction|or rather|no,? wait)|[,—–-] ?(?:sorry|excuse me|no|actually|oops),)\W+(?:(?:it['’]s|it is|that['’]s|actually|sorry|I mean)\W+)*$/i;

function isTakenBack({ value }: Claim, text: string, values: FoundValue[]): boolean {
  const next = values.find(({ start }) => start >= value.end);
  const gap = next && next.kind === value.kind ? text.slice(value.end, next.start) : null;
  const isFalseStart =
    /^[\p{L} -]+$|^\d\d?$/u.test(value.text) && !value.unit && /^(?:,|\.\.\.|…) ?(?:u[mh],? )?$/.test(gap ?? "");
  return gap !== null && (TAKES_IT_BACK.test(gap) || (isFalseStart && value.kind === "amount"));
}

function isAsserted({ value, lead, trail, sentence }: Claim): boolean {
  if (
    /\bI (?:said|quoted|told you|mentioned) $/i.test(lead) &&
    /\b(?:sorry|apolog\w+|mistake|correct|but)\b/i.test(sentence.text)
  )
    return false;
  if (value.kind === "number" || DENIED.test(lead) || CANNOT_CONFIRM.test(lead) || NOT_ON_OFFER.test(trail))
    return false;
  if (value.kind === "percentage") return !/^ (?:sure|certain|right|correct|satisf)/i.test(trail);
  return !(value.kind === "duration" && (value.readings[0] ?? 0) <= 2 && (FIGURE_OF_SPEECH.test(lead) || lead === ""));
}

export function claimsOf(reply: Utterance, asked: string): Claim[] {
  const question = asked.slice(-MAX_QUESTION);
  const meant = clausesOf(reply.text, reply.values).map((clause) => interpreted(clause, question));
  const clauses = clausesOf(
    reply.text,
    [...meant, ...freeValues(reply.text)].sort((a, b) => a.start - b.start),
  );
  const bare = new Set(reply.values.filter(({ kind }) => kind === "number").map(({ start }) => start));
  return clauses
    .map((clause): Claim => {
      const { value, ownLead, trail, sentence } = clause;
      const hedged = HEDGE.test(ownLead) || /^(?: or so|-?ish)\b/.test(trail);
      const wasBare = value.kind === "amount" && bare.has(value.start);
      const [lead, whole] = [ownLead.replace(CLAUSE_START, ""), trail.replace(CLAUSE_END, "")];
      const own = value.kind === "time" || value.kind === "date" ? whole : whole.replace(WITH, "");
      const bound = hedged ? null : boundOf(clause);
      return {
        value,
        lead,
        trail: own,
        sentence,
        bound,
        side: bound === "limit" ? sideOf(clause) : null,
        roles: value.kind === "amount" ? rolesAround(lead, own) : [],
        hedged,
        guessed: wasBare && !ABOUT_MONEY.test(`${ownLead} ${question}`),
      };
    })
    .filter((claim) => isAsserted(claim) && !isTakenBack(claim, reply.text, meant));
}
