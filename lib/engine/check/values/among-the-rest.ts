import { type Claim, isAnAmount } from "./claims";
import { isMoment } from "./compare";
import { checkListed } from "./listed/check-listed";
import { statesHours } from "./listed/hours";
import { narrow } from "./listed/narrow";
import { checkUnlisted } from "./listed/unlisted";
import { OWN_CLAUSE } from "./mentions";
import { namesIn } from "./recorded/fields";
import { type Case, type Checked, isRight, isWrong, type Standing, UNSURE } from "./standing";
import { calculated } from "./sums/arithmetic";
import { checkStatedSum } from "./sums/stated-sum";
import type { Heard } from "./sums/worked-out";

/** Once the reply has given the true value, its other values are about something else: another column, or an extra. */
function besideTheTruth(check: Case, truth: string): Standing {
  if (isMoment(check.claim.value)) return UNSURE;
  const mentions = check.mentions.map((mention, at) =>
    at === OWN_CLAUSE ? mention : { ...mention, terms: new Set<string>(), topic: () => [] },
  );
  const alone = { ...check, mentions };
  const standing = checkListed(alone)?.standing ?? checkUnlisted(alone);
  if (standing.status === "right" && standing.variants) {
    // The rest of the call may still pick its column.
    const [picked, other] = narrow(standing.variants, check.mentions);
    if (picked === standing.variants[0] && !other) return { ...standing, variants: [] };
  }
  return standing.status === "wrong" && standing.truth === truth ? UNSURE : standing;
}

/** The reply has given the true value for the same thing. An id that is said again between the two starts afresh. */
function isAnswered({ check, recorded }: Heard, truth: string, all: Checked[]): boolean {
  const [field] = recorded?.tied ?? [];
  const isNamedAgain = ({ value }: Claim): boolean => {
    const [from, to] = [value.start, check.claim.value.start].sort((a, b) => a - b);
    return namesIn(check.conversation.agent(0).text.slice(from, to)).some(
      (term) => term.startsWith("#") && field?.record.has(term),
    );
  };
  return (
    !field?.roles.length &&
    !statesHours(check) &&
    all.some(
      ({ claim, standing }) =>
        standing.status === "right" && standing.confirmed.includes(truth) && !isNamedAgain(claim),
    )
  );
}

const FORMER =
  /\b(?:was|were|used to|previous(?:ly)?|former(?:ly)?|original(?:ly)?|old|last year|before the|normally|regularly|(?:list|full|normal|regular|usual) price|msrp|rrp)\b/i;
const ASKS_OF_THE_PAST =
  /\b(?:(?:what|how much) (?:was|were|did)|used? to|(?:old|previous|original|list) price|msrp|rrp)\b/i;

/** The knowledge holds only today's prices, so it cannot fault the $199 of "it was $199, and is now $169". */
function isFormerPrice({ check: { claim, conversation }, recorded }: Heard, all: Checked[]): boolean {
  if (claim.value.kind !== "amount" || isWrong(recorded) || /\b(?:now|today|currently)\b/i.test(claim.lead))
    return false;
  const givesTodays = all.some((each) => isAnAmount(each.claim) && isRight(each));
  const isAsked = !givesTodays && ASKS_OF_THE_PAST.test(conversation.caller(0).text);
  return FORMER.test(claim.lead) && (givesTodays || isAsked);
}

function weighed(heard: Heard, standing: Standing, all: Checked[]): Standing {
  const { check, recorded } = heard;
  if (standing.status === "right") {
    // Some sum, or some field that the words do not name, may give the amount by chance.
    const isByChance = !standing.citation || (isRight(recorded) && !recorded?.isNamed);
    const stated = isByChance ? checkStatedSum(check, all) : null;
    return stated && stated.status !== "right" ? UNSURE : standing;
  }
  const others = all.filter((each) => each.claim !== check.claim && isAnAmount(each.claim) && !isWrong(each));
  const followsFrom = (some: Checked[]): boolean =>
    calculated(
      check,
      some.map(({ claim }) => claim.value),
      [],
      false,
    ) !== undefined;
  // The total that a reply works out for a change is not the one on record for the booking.
  const isOwnTotal = isWrong(recorded) && check.claim.roles.includes("total") && followsFrom(others);
  if (standing.status === "wrong" && isOwnTotal) return UNSURE;
  if (standing.status === "wrong" && standing.truth !== null)
    return isAnswered(heard, standing.truth, all)
      ? (checkStatedSum(check, all) ?? besideTheTruth(check, standing.truth))
      : standing;
  const followsADoubt = standing.status === "wrong" && followsFrom(others.filter((each) => !isRight(each)));
  return followsADoubt ? UNSURE : (checkStatedSum(check, all) ?? standing);
}

/** A claim's standing in the light of the reply's other claims. */
export function amongTheRest(heard: Heard, standing: Standing, all: Checked[]): Standing {
  const found = weighed(heard, standing, all);
  return found.status === "wrong" && isFormerPrice(heard, all) ? UNSURE : found;
}
