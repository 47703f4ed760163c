import type { FunctionCall } from "@/lib/engine/calls/call";
import { argumentsOf } from "@/lib/engine/calls/results";
import { topicWords } from "@/lib/engine/workflow/topic-fit";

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

/** Whether `replayed` asks for what `recorded` did. Prose may be longer or shorter, but may not say something else. */
export function sameArguments(recorded: WithArguments, replayed: WithArguments): boolean {
  return differingArguments(recorded, replayed).length === 0;
}

export function differingArguments(recorded: WithArguments, replayed: WithArguments): string[] {
  const [before, after] = [argumentsOf(recorded), argumentsOf(replayed)];
  const isSame = (name: string): boolean => {
    const [was, is] = [tokensOf(before[name]), tokensOf(after[name])];
    if (typeof before[name] !== "string" || was.length <= LONGEST_IDENTIFIER_WORDS) return was.join() === is.join();
    const numbersIn = (tokens: string[]): string => tokens.filter((token) => /\d/.test(token)).join();
    const [shorter = [], longer = []] = [was, is]
      .map((tokens) => [...topicWords(tokens.join(" "))])
      .sort((a, b) => a.length - b.length);
    return numbersIn(was) === numbersIn(is) && shorter.length > 0 && shorter.every((word) => longer.includes(word));
  };
  return Object.keys({ ...before, ...after }).filter((name) => !isSame(name));
}
