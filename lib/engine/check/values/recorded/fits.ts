import type { DateTime } from "luxon";
import { dayReading, localDays, zoneNamedIn } from "@/lib/engine/check/clock";
import { isRounding, isWithin } from "@/lib/engine/check/values/compare";
import type { Case } from "@/lib/engine/check/values/standing";
import { endsOf, sameValue } from "@/lib/engine/values/same-value";
import type { Value } from "@/lib/engine/values/value";
import type { Field } from "./fields";

function inZone(field: Field, local: DateTime): Value {
  const { kind } = field.value;
  const format = kind === "time" ? "h:mm a" : "MMMM d";
  const readings = [kind === "time" ? local.hour * 60 + local.minute : dayReading(local)];
  return { kind, readings, text: local.setLocale("en-US").toFormat(format) };
}

/** A field's value as this caller should hear it. Null for a time in UTC while nothing says where they are. */
export function asHeard(field: Field, { claim, evidence }: Case): Value | null {
  const { instant } = field;
  if (!instant) return field.value;
  const named = zoneNamedIn(claim.trail) ?? zoneNamedIn(claim.sentence.text);
  const zone = named ?? (instant.offset === 0 ? evidence.clock().zone : instant.zone);
  if (!zone) return null;
  const local = instant.setZone(zone);
  return local.offset === instant.offset ? field.value : inZone(field, local);
}

/** "Perhaps" is for a time that is right in some zone. */
export function fits(field: Field, check: Case): boolean | "perhaps" {
  const { value, hedged } = check.claim;
  if (value.kind === "amount" && field.value.kind === "count") return false;
  const known = asHeard(field, check);
  const ends = endsOf(value);
  if (known) {
    if (sameValue(value, known) || isRounding(value, known, hedged)) return true;
    if (value.kind === "time") return endsOf(known).some((end) => sameValue(value, end));
    return isWithin(value, known);
  }
  const instant = field.instant as DateTime;
  if (field.value.kind !== value.kind) return false;
  if (value.kind === "date")
    return localDays(instant, check.evidence.clock()).some((day) => sameValue(value, inZone(field, day)));
  return ends.every(({ readings }) => readings.some((minutes) => minutes % 30 === instant.minute % 30)) && "perhaps";
}
