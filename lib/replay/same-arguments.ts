import type { FunctionCall } from "@/lib/calls/call";
import { argumentsOf } from "@/lib/calls/results";

type WithArguments = Pick<FunctionCall, "arguments">;

/** Longer text is a note or a query, which no model words the same way twice. */
const LONGEST_IDENTIFIER_WORDS = 4;

function tokensOf(value: unknown): string[] {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? "");
  return (text.toLowerCase().match(/\p{L}+|^-(?=\d)|\d+/gu) ?? []).map((token) => token.replace(/^0+(?=\d)/, ""));
}

/** Equal for arguments that differ only in order, case or punctuation. */
export function argumentsKey(call: WithArguments): string {
  const entries = Object.entries(argumentsOf(call)).map(([name, value]) => `${name}=${tokensOf(value).join(" ")}`);
  return entries.sort().join("&");
}

/** Whether `replayed` asks for what `recorded` did. Numbers and short values must agree; wording may differ. */
export function sameArguments(recorded: WithArguments, replayed: WithArguments): boolean {
  const given = argumentsOf(replayed);
  return Object.entries(argumentsOf(recorded)).every(([name, value]) => {
    const [before, after] = [tokensOf(value), tokensOf(given[name])];
    const isProse = typeof value === "string" && before.length > LONGEST_IDENTIFIER_WORDS;
    const essence = (tokens: string[]): string => tokens.filter((token) => !isProse || /\d/.test(token)).join(" ");
    return essence(before) === essence(after) && (!isProse || after.some((token) => before.includes(token)));
  });
}
