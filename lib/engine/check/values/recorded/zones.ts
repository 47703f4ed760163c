import type { DateTime } from "luxon";
import { dayReading, localDays, zoneNamedIn } from "@/lib/engine/check/clock";
import type { Case } from "@/lib/engine/check/values/standing";
import type { Value } from "@/lib/engine/values/value";
import type { Field } from "./fields";

function valueAt({ kind }: Value, local: DateTime): Value {
  const readings = [kind === "time" ? local.hour * 60 + local.minute : dayReading(local)];
  return { kind, readings, text: local.setLocale("en-US").toFormat(kind === "time" ? "h:mm a" : "MMMM d") };
}

/** A field as this caller should hear it. While nothing says where they are, a time in UTC may be any hour. */
export function asHeard(field: Field, { claim, evidence }: Case): Field {
  const { instant, value } = field;
  if (!instant || value.kind !== claim.value.kind) return field;
  const named = zoneNamedIn(claim.trail) ?? zoneNamedIn(claim.sentence.text);
  const zone = named ?? (instant.offset === 0 ? evidence.clock().zone : instant.zone);
  if (!zone) {
    const readings = value.kind === "date" ? localDays(instant, evidence.clock()).map(dayReading) : [];
    return { ...field, value: { ...value, readings }, isLoose: true };
  }
  const local = instant.setZone(zone);
  return local.offset === instant.offset ? field : { ...field, value: valueAt(value, local) };
}
