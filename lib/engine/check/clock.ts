import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";
import type { Call } from "@/lib/engine/calls/call";

/** Callers say "EST" all year, and mean New York's time. */
const ZONES: [said: RegExp, name: string][] = [
  [/\bPacific\b(?! [A-Z](?!ime|tandard|aylight))|\bP[SD]?T\b|\bpacific time\b/, "America/Los_Angeles"],
  [/\b[Mm]ountain (?:[Ss]tandard |[Dd]aylight )?[Tt]ime\b|(?<=[AP]\.?M\.? )Mountain\b|\bM[SD]T\b/, "America/Denver"],
  [
    /\b[Cc]entral (?:[Ss]tandard |[Dd]aylight )?[Tt]ime\b|(?<=[AP]\.?M\.? )Central\b(?! Eur)|\bC[SD]?T\b/,
    "America/Chicago",
  ],
  [/\bEastern\b(?! [A-Z](?!ime|tandard|aylight))|\bE[SD]?T\b|\beastern time\b/, "America/New_York"],
  [/\b(?:UK|London|British) time\b|\bBST\b/, "Europe/London"],
  [/\bCentral European\b|\bCES?T\b/, "Europe/Paris"],
  [/\bIndian? (?:[Ss]tandard )?[Tt]ime\b|\bIST\b/, "Asia/Kolkata"],
  [/\bSydney time\b|\bAE[SD]T\b/, "Australia/Sydney"],
  [/\b(?:UTC|GMT)\b(?! ?[+-])/, "UTC"],
];
const IANA_NAME = /\b(?:America|Europe|Asia|Africa|Australia|Pacific)\/[A-Za-z_]+/;

export function zoneNamedIn(text: string): Zone | undefined {
  const name = IANA_NAME.exec(text)?.[0] ?? ZONES.find(([said]) => said.test(text))?.[1];
  const zone = name ? IANAZone.create(name) : undefined;
  return zone?.isValid ? zone : undefined;
}

/** When a call took place. `zone` is unknown for a call that is stamped in UTC and names none. */
export type Clock = { now: DateTime | undefined; zone: Zone | undefined };

export function clockAt({ startedAt, context, turns }: Call, turn: number): Clock {
  const stamped = DateTime.fromISO(startedAt ?? "", { setZone: true });
  const now = stamped.isValid ? stamped : undefined;
  const said = turns.slice(0, turn + 1).flatMap(({ caller }) => zoneNamedIn(caller ?? "") ?? []);
  const own = now?.offset ? now.zone : undefined;
  return { now, zone: said.at(-1) ?? zoneNamedIn(JSON.stringify(context)) ?? own };
}

/** From Hawaii to New Zealand. */
const FARTHEST = [-10, 13].map((hours) => FixedOffsetZone.instance(hours * 60));

/** The days on which an instant can fall for this caller: one where the zone is known, and else one or two. */
export function localDays(instant: DateTime, { zone }: Clock): DateTime[] {
  const days = (zone ? [zone] : FARTHEST).map((each) => instant.setZone(each).toISODate());
  return [...new Set(days)].map((day) => DateTime.fromISO(day ?? "", { zone: "UTC" }));
}

const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/;

/** A time that says which zone it is in. */
export function instantIn(text: string): DateTime | undefined {
  const instant = INSTANT.test(text) ? DateTime.fromISO(text.replace(" ", "T"), { setZone: true }) : undefined;
  return instant?.isValid ? instant : undefined;
}

/** As `findValues` reads a date. */
export const dayReading = ({ month, day }: DateTime): number => month * 100 + day;
