import { sameValue } from "@/lib/engine/values/same-value";
import { type Case, contradictedBy, type Finding } from "./finding";
import { statesHours } from "./hours";
import { narrow } from "./narrow";

/** The reply says when something is, and not what the caller wants or what it will look for. */
const STATES_A_BOOKING =
  /^\W*(?:yes|correct|that['’]s right)\b|\b(?:booked|(?:re)?scheduled|reserved|confirmed|all set|moved|see you|it is|have your|(?:have|got|put) you down|(?:is|are|be|['’]s) (?:still )?(?:at|on|for|due|set|ready|available|free|open)|arriv\w+|leaves?|departs?|starts?)\b/i;
const CONFIRMS = /\byour (?:\w+ ){1,2}is\b/i;
const ONLY_WISHES =
  /\?$|\b(?:you(?:['’]d| would)? (?:like|want|asked|requested|said)\w*|please confirm|let me|I['’]ll (?:check|look|see|try)|sorry|unfortunately|unable|not|already|fully)\b|n['’]t\b/i;
/** These tell when a record was written. */
const TIMESTAMP = /\b(?:created|updated|modified|generated|now|today|current|birth|dob)\b/i;

/** A time or date that the reply gives as settled is the tool's to give, whatever the caller asked for. */
export function checkRecord(check: Case): Finding | null {
  const { claim, conversation, evidence, mentions } = check;
  const { text, start } = claim.sentence;
  const sentence = text.slice(0, claim.value.end - start + claim.trail.length);
  if (ONLY_WISHES.test(sentence) || statesHours(check)) return null;
  // An older result may be about the booking that the caller has since moved.
  const askedAgo = Array.from({ length: conversation.depth + 1 }, (_, ago) => ago).find((ago) =>
    conversation.caller(ago).values.some(({ kind }) => kind === claim.value.kind),
  );
  const records = (evidence.tools.shelves.get(claim.value.kind)?.entries ?? []).filter(
    ({ fact }) => !fact.value.upper && !TIMESTAMP.test(`${fact.subject} ${fact.qualifier}`),
  );
  if (askedAgo === undefined || claim.value.upper || records.some(({ fact }) => sameValue(fact.value, claim.value)))
    return null;
  const fresh = records.filter((entry) => evidence.isAnsweredWithin(askedAgo, entry));
  const [record, ...others] = narrow(fresh, mentions);
  if (!record) return records.length > 0 && CONFIRMS.test(sentence) ? { status: "unsure" } : null;
  return STATES_A_BOOKING.test(sentence) && others.every(({ fact }) => sameValue(fact.value, record.fact.value))
    ? contradictedBy(record)
    : { status: "unsure" };
}
