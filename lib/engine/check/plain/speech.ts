import { CARD_MASK } from "@/lib/base/privacy/cards";
import { type Call, functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import { type Fault, fault, type Span } from "@/lib/engine/check/verdict";
import { type Sentence, sentencesOf } from "@/lib/engine/values/clauses";

const PLACEHOLDER =
  /\{\{[^{}\n]{1,60}\}\}|\$?\{[a-z]+(?:[_.][a-z]+)*\}|[[<](?:(?:insert|your)\b[\w' -]{1,30}|(?:[\w'-]+ ){0,2}(?:name|date|time|phone|number|address|amount|price|company|business))[\]>](?!\()|[[<](?:[a-z]+_)+[a-z]+[\]>]|\[object Object\]|(?<=(?:\$|Hi|Hello|Thanks|Dear),? ?)(?:undefined|null|NaN|None)\b/i;
const FUNCTION_CALL =
  /\b[a-z]+(?:_[a-z\d]+)+\((?:\)|\s*(?:[{"']|\w+\s*[=:])[^\n]{0,200}?\))|<\/?(?:tool_call|function\w*|think|invoke)\b[^>\n]{0,80}>|<\|\w+\|>|\bfunctions\.\w+|\{\s*"\w+"\s*:[^\n]{0,200}\}/;

export const spanOf = ({ 0: text, index: start }: RegExpExecArray): Span => ({ text, start, end: start + text.length });
const spanOfSentence = ({ text, start }: Sentence): Span => ({ text, start, end: start + text.length });

const garbled = (span: Span, reasoning: string): Fault =>
  fault({ level: "serious", failureType: "garbled_reply", span, reasoning });

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

function spokenCode(turn: Turn): Fault[] {
  const { reply } = turn;
  if (!/[{[<_]|undefined|null|NaN|None|functions\./.test(reply)) return [];
  const placeholder = PLACEHOLDER.exec(reply.replaceAll(CARD_MASK, " ".repeat(CARD_MASK.length)));
  const name = functionCallsOf(turn).find(
    (call) => /^[a-z]+(?:_[a-z]+)+$/.test(call.name) && reply.includes(call.name),
  )?.name;
  const call = FUNCTION_CALL.exec(reply) ?? (name ? new RegExp(name).exec(reply) : null);
  return [
    ...(placeholder ? [garbled(spanOf(placeholder), "The agent said a placeholder aloud.")] : []),
    ...(call ? [garbled(spanOf(call), "The agent read a function call aloud.")] : []),
  ];
}

/** A list may well repeat a line, and "One moment" may come twice in a long turn, so only an echo counts. */
function doubled({ reply }: Turn): Fault[] {
  const sentences = sentencesOf(reply);
  const keys = sentences.map(({ text }) =>
    /^\p{L}(?! (?:as in|for) ).*[.?!]$/u.test(text) ? wordsOf(text).join(" ") : "",
  );
  const isEcho = (at: number, length: number): boolean => {
    const run = keys.slice(at, at + length);
    return (
      run.length === length &&
      run.every((key, index) => key && key === keys[at - length + index]) &&
      run.join(" ").split(" ").length >= 4
    );
  };
  const echo = sentences.find((_, at) => [1, 2, 3, 4].some((length) => isEcho(at, length)));
  return echo ? [garbled(spanOfSentence(echo), "The agent said the same sentence twice in a row.")] : [];
}

const ASKED_IN_A_ROW = 3;
const MAY_COME_AGAIN = /\b(?:anything|something) else\b|\bhelp you with\b|\b(?:next|another|other)\b/i;
const ASKS_TO_REPEAT =
  /\b(?:repeat|h(?:ang|old) on|one (?:sec\w*|moment)|what (?:did you|was that)|say that again|come again|pardon|didn['’]t (?:hear|catch))\b/i;
const WORDS_OF_NEWS = 6;

/** The question that a reply ends on, when it says next to nothing besides. */
function bareQuestion({ reply }: Turn): Sentence | undefined {
  const last = reply.trimEnd().endsWith("?") ? sentencesOf(reply).at(-1) : undefined;
  const before = reply.slice(0, last?.start);
  return last && wordsOf(before).length <= WORDS_OF_NEWS && !/\d/.test(before) && !MAY_COME_AGAIN.test(last.text)
    ? last
    : undefined;
}

function questionLoop({ turns }: Call, at: number): Fault[] {
  const [first, ...later] = at + 1 >= ASKED_IN_A_ROW ? turns.slice(at + 1 - ASKED_IN_A_ROW, at + 1) : [];
  const question = turns[at] && bareQuestion(turns[at]);
  if (!first || !question || !first.reply.trimEnd().endsWith(question.text)) return [];
  const isStuck = later.every(
    (turn) =>
      bareQuestion(turn)?.text === question.text &&
      functionCallsOf(turn).length === 0 &&
      !ASKS_TO_REPEAT.test(turn.caller ?? ""),
  );
  const reasoning = `The agent asked the same question ${ASKED_IN_A_ROW} times in a row, whatever the caller said.`;
  return isStuck
    ? [fault({ level: "serious", failureType: "repetition", span: spanOfSentence(question), reasoning })]
    : [];
}

/** Faults in the words of a reply that need no understanding of them. */
export function speechFaults(call: Call, at: number, turn: Turn): Fault[] {
  return [...spokenCode(turn), ...doubled(turn), ...questionLoop(call, at)];
}
