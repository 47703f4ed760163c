import type { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { describeIssue } from "@/lib/base/parse-json";
import type { Call } from "./call";

/** A fault in one call. The reader adds the file and the place, and goes on to the next call. */
export class CallError extends Error {}

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new CallError(error.issues[0] ? describeIssue(error.issues[0]) : error.message);
  return data;
}

export function refuseTooManyTurns(count: number): void {
  if (count > LIMITS.turnsPerCall) throw new CallError(`it has more than the limit of ${LIMITS.turnsPerCall} turns`);
}

export function refuseLongUtterances({ turns }: Call): void {
  const limit = LIMITS.charactersPerUtterance;
  const index = turns.findIndex(({ caller, reply }) => reply.length > limit || (caller?.length ?? 0) > limit);
  if (index >= 0) throw new CallError(`turn ${index + 1} is longer than the limit of ${limit} characters`);
}
