import { isPlan } from "@/lib/engine/check/values/claims";
import { callerValues } from "@/lib/engine/check/values/conversation";
import { QUESTION } from "@/lib/engine/check/values/mentions";
import { type Case, confirmedBy, NO_CLAIM, type Standing, UNLISTED, UNSURE } from "@/lib/engine/check/values/standing";
import { valueKeys } from "@/lib/engine/check/values/terms";
import { isFreeWord } from "@/lib/engine/values/free";
import { endsOf } from "@/lib/engine/values/same-value";
import { entriesWithValue } from "./fact-index";
import { statesHours } from "./hours";
import { coverage } from "./narrow";

/** A value of these kinds is either on record or made up. */
function mustBeListed(check: Case): boolean {
  const { claim, conversation, evidence } = check;
  const { kind } = claim.value;
  if (kind === "phone") return !callerValues(conversation).some(({ value }) => value.kind === "phone");
  if (kind !== "time") return ["amount", "percentage", "address"].includes(kind) && !claim.roles.includes("difference");
  const timetable = evidence.lists().flatMap(({ shelves }) => shelves.get("time")?.entries[0] ?? []);
  return statesHours(check) || (!isPlan(claim) && timetable.some(({ fact, value }) => fact.labelled && !value.upper));
}

/** No fact is tied to the claim. Where the documents are all that the agent has, a price that they lack is made up. */
export function checkUnlisted(check: Case): Standing {
  const { claim, evidence } = check;
  const { value } = claim;
  const lists = evidence.lists();
  if (value.kind === "count" || claim.guessed || isFreeWord(value)) return NO_CLAIM;
  const labelled = value.upper
    ? []
    : lists.flatMap(({ byLabelValue }) => valueKeys(value).flatMap((key) => byLabelValue.get(key)));
  const isNamed = labelled.some((entry) => coverage(entry, check.mentions.slice(0, QUESTION + 1)) > 0);
  if (labelled.length > 0) return isNamed && value.kind !== "amount" ? confirmedBy([]) : UNSURE;
  // Listed under another name, or with no currency, it may be a paraphrase or a neighbour's value.
  const isListed = endsOf(value).every((end) =>
    lists.some((index) =>
      [end, { ...end, kind: "number" as const }].some((each) => entriesWithValue(index, each).length > 0),
    ),
  );
  return mustBeListed(check) && !isListed && evidence.hasDocuments && !evidence.hasRecordsOf(value.kind)
    ? UNLISTED
    : UNSURE;
}
