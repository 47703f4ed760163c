import type { Citation } from "@/lib/engine/check/verdict";
import { endsOf, sameValue } from "@/lib/engine/values/same-value";
import type { FoundValue } from "@/lib/engine/values/value";
import { callerValues } from "./conversation";
import { type Case, NO_CLAIM, type Standing } from "./standing";

/** The reply speaks of the value as the caller's. */
const ATTRIBUTES: Partial<Record<string, RegExp>> = {
  amount:
    /\b(?:budget|limit|(?:they|else|elsewhere|place|shop|competitor) (?:quoted|said|charge[sd]|offered|wants?)|(?:their|other|that) (?:quote|offer)|price[ -]match|spend|you(?:['’]ve| have)? (?:said|mentioned|saw|heard|paid|pay|were (?:paying|quoted|told|charged))|you (?:want|would like|['’]d like) to|send(?:ing)?|transfer(?:ring)?|payment of|gift card|voucher|your (?:order|purchase) (?:of|is))\b/i,
  phone: /\b(?:your|got it)\b|\b(?:call|text|reach|contact) you\b|\bI (?:have|got|heard)\b/i,
  address: /\byour\b|\b(?:pick|meet|see) you\b.*\bhome\b|\bI (?:have|got|heard)\b|\b(?:deliver|ship|send)\w* .*\bto $/i,
};
const READS_BACK =
  /\b(?:confirm\w*|you said|you(?:['’]d| would)? (?:like|want)|got it|so that['’]s|(?:have|got|put) you down|booked|scheduled|reserved|all set|see you)\b/i;
const OFFERS_ANOTHER =
  /\b(?:instead|unfortunately|but|however|closest|nearest|next available|earliest|alternative\w*|early|reminder)\b/i;
/** The caller asks whether something is so, and does not tell of themselves. */
const CHECKS_A_FACT =
  /\b(?:right|correct|yes|still|is it|isn['’]t it|is that|do you|are you|your|I (?:heard|read|saw|think|was told))\b/i;
const MAKES_A_PLAN = /\b(?:book|come|bring|drop|reserve|schedule|my)\b/i;

function citationOf(value: FoundValue): Citation {
  return { source: "caller", name: "caller", text: value.text, place: null };
}

/** The reply repeats the caller's value. `contradicted` says that a fact about the same subject differs. */
export function checkEcho({ claim, conversation }: Case, contradicted: boolean): Standing | null {
  const echoed = callerValues(conversation).find(({ value }) =>
    [value, ...endsOf(value)].some(
      (said) =>
        sameValue(said, claim.value) ||
        (said.kind === "number" &&
          claim.value.kind === "time" &&
          claim.value.readings.some((reading) => reading % 720 === ((said.readings[0] ?? 0) % 12) * 60)),
    ),
  );
  const { kind } = claim.value;
  const latest = callerValues(conversation).find(({ value }) => value.kind === kind);
  const isTakenBack =
    kind === "phone" &&
    latest &&
    echoed &&
    latest.ago < echoed.ago &&
    /\b(?:no|sorry|actually|wrong)\b/i.test(latest.line);
  if (!echoed) return null;
  if (isTakenBack && !conversation.agent(0).values.some((value) => sameValue(value, latest.value)))
    return { status: "wrong", truth: latest.value.text, citation: citationOf(latest.value) };
  const isAttributed = ATTRIBUTES[kind]?.test(`${claim.lead} ${claim.trail}`) ?? false;
  const assertsIt =
    !isAttributed &&
    (kind === "amount" ||
      kind === "percentage" ||
      (CHECKS_A_FACT.test(echoed.line) && !MAKES_A_PLAN.test(echoed.line)));
  if (contradicted && assertsIt) return null;
  // That the caller asked about thirty guests does not show that the room holds thirty.
  if (["count", "duration", "measure"].includes(kind) && echoed.ago === 0 && echoed.line.includes("?")) return NO_CLAIM;
  return {
    status: "right",
    confirmed: kind === "amount" && !isAttributed ? [] : [echoed.value.text],
    citation: citationOf(echoed.value),
  };
}

/** The reply reads the caller's value back, and has it wrong. */
export function checkReadBack({ claim, conversation }: Case): Standing | null {
  const { kind, unit, upper } = claim.value;
  const said = callerValues(conversation).find(
    ({ value }) => value.kind === kind && (!["count", "measure"].includes(kind) || value.unit === unit),
  );
  const reply = conversation.agent(0);
  if (!said || said.value.upper || upper || reply.values.some((value) => sameValue(value, said.value))) return null;
  // The caller may since have agreed to a value that the agent proposed.
  for (let ago = 1; ago <= said.ago; ago++) {
    if (conversation.agent(ago).values.some((value) => sameValue(value, claim.value))) return null;
  }
  const attributes = ATTRIBUTES[kind];
  const isBounded = /\b(?:after|before|by|around|under|over|than) $/i.test(said.line.slice(0, said.value.start));
  const isTheirBudget =
    /\byour (?:budget of )?$/i.test(claim.lead) && /\b(?:budget|limit)\b/i.test(`${claim.lead}${claim.trail}`);
  const readsBack = attributes
    ? (attributes.test(claim.lead) && !claim.bound) || isTheirBudget
    : kind !== "duration" && READS_BACK.test(claim.sentence.text) && !OFFERS_ANOTHER.test(reply.text) && !isBounded;
  return readsBack ? { status: "wrong", truth: said.value.text, citation: citationOf(said.value) } : null;
}
