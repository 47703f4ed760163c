import { isRecord } from "@/lib/base/parse-json";

/** What exports call each part of a call, in lower case and without spaces. Where a record has several, the first counts. */
const NAMES = {
  caller: "caller user customer client human",
  agent: "agent assistant bot ai",
  speaker: "role speaker from who sender author participant party",
  text: "content text message utterance transcript value said",
  call: "callid conversationid sessionid runid workflowrunid callsid call conversation session",
  time: "startedat starttime timestamp createdat datetime date time",
  lines: "turns messages transcript conversation utterances",
};

type Part = keyof typeof NAMES;

const plainName = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const LISTS = new Map(Object.entries(NAMES).map(([part, names]) => [part, names.split(" ")]));

export const isNameOf = (part: Part, name: string): boolean => LISTS.get(part)?.includes(plainName(name)) ?? false;

/** The record's field for that part, under whichever name. Undefined when it has none. */
export function partOf(record: Record<string, unknown>, part: Part): unknown {
  if (part in record) return record[part];
  const fields = new Map(Object.entries(record).map(([key, value]) => [plainName(key), value]));
  return fields.get(LISTS.get(part)?.find((name) => fields.has(name)) ?? part);
}

export type Role = "caller" | "agent" | "tool" | "system";

/** Who a label such as "User" or "AI agent" stands for. */
export function roleOf(label: string): Role | undefined {
  const last = /([a-z]+)[\d\W]*$/i.exec(label.slice(-40))?.[1] ?? "";
  if (isNameOf("caller", last)) return "caller";
  if (isNameOf("agent", last)) return "agent";
  return /^(?:tool|function)$/i.test(last) ? "tool" : /^(?:system|developer)$/i.test(last) ? "system" : undefined;
}

/** One utterance or one turn, and not a whole call. */
export function isLine(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value) || "logs" in value || "turns" in value) return false;
  const speaker = partOf(value, "speaker");
  if (typeof speaker === "string" && roleOf(speaker)) return true;
  const isTurn = partOf(value, "caller") !== undefined && partOf(value, "agent") !== undefined;
  return (isTurn || speaker !== undefined) && !partOf(value, "lines");
}
