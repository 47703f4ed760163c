import { type Claim, isAnAmount } from "./claims";
import { isMoment } from "./compare";
import { checkListed } from "./listed/check-listed";
import { statesHours } from "./listed/hours";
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

/** A claim's standing in the light of the reply's other claims. */
export function amongTheRest(heard: Heard, standing: Standing, all: Checked[]): Standing {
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
