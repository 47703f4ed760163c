import moment from "moment-timezone";
import { isRecord } from "@/lib/base/parse-json";
import { pythonJson } from "./python-json";

const PLACEHOLDER = /\{\{\s*([^|\s{}]+)\s*(?:\|([^{}]*))?\}\}/g;
const CLOCK = /^current_(time|weekday)(?:_(.+))?$/;

export function placeholdersIn(template: string): string[] {
  return template.match(PLACEHOLDER) ?? [];
}

/** The placeholders that Dograh fills in by itself, on every call. */
export function clocksIn(template: string): string[] {
  const isClock = ([, name = ""]: RegExpMatchArray): boolean => clockValue(name, "UTC", new Date()) !== undefined;
  return [...template.matchAll(PLACEHOLDER)].filter(isClock).map(([placeholder]) => placeholder);
}

/** Fills in `{{variables}}` as Dograh does, quirks included. */
export function renderTemplate(template: string, context: Record<string, unknown>, now: Date): string {
  const zones = [...template.matchAll(PLACEHOLDER)].map(([, name = ""]) => CLOCK.exec(name)?.[2]);
  const defaultZone = zones.find((zone) => zone !== undefined) ?? "UTC";
  const filled = template.replace(PLACEHOLDER, (_, name: string, fallback: string | undefined) => {
    const value = clockValue(name, defaultZone, now) ?? contextValue(name, context);
    const isMissing = value === undefined || value === null || value === "";
    return isMissing ? fallbackText(name, fallback) : pythonText(value);
  });
  return filled.replaceAll("\\n", "\n");
}

function clockValue(name: string, defaultZone: string, now: Date): string | undefined {
  const [, part, zone = defaultZone] = CLOCK.exec(name) ?? [];
  if (!part || !moment.tz.zone(zone)) return undefined;
  return moment.tz(now, zone).format(part === "time" ? "YYYY-MM-DD HH:mm:ss z" : "dddd");
}

function contextValue(name: string, context: Record<string, unknown>): unknown {
  const walk = (path: string): unknown =>
    path
      .split(".")
      .reduce<unknown>((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : null), context);
  return walk(name) ?? walk(name.replace(/^initial_context\./, ""));
}

function fallbackText(name: string, fallback = ""): string {
  const [head = "", ...rest] = fallback.split(":");
  if (head.trim() !== "fallback") return head.trim();
  if (rest.length > 0) return rest.join(":").trim();
  return name.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());
}

function pythonText(value: unknown): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return String(value);
  return pythonJson(value).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
