import { isNameOf, roleOf } from "./names";
import { hasDate } from "./start-time";

type Line = { speaker: string; text: string; time?: string; isLabelled?: true };
type TextCall = { id?: string; startedAt?: string; messages: Line[] };

const TIME = String.raw`(?:[\d/.-]{6,10},?[ T])?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[ap]m)?(?:Z| ?[+-]\d\d:?\d\d)?`;
const STAMP = String.raw`[[(]([^\])]{0,90})[\])]|(${TIME})`;
/** "[10:00:05] Agent: …", "Agent (0:05): …" and "**Agent:** …". */
const LABELLED = new RegExp(
  String.raw`^[-*>\s]{0,6}(?:(?:${STAMP})[\s|–-]{0,4})?\**(\p{L}+(?:[ _]\p{L}+)?(?: \d)?) ?(?:${STAMP})?\** ?:\**\s*(.*)$`,
  "isu",
);
const DIVIDER = /^\s*([-=_*])\1{2,}\s*$/;
const TITLE = /^[-=#\s]{0,20}(?:call|conversation|run)[ _]?(?:id)?(?:: ?| #?(?=[\w-]*\d))([\w-]+)[-=:\s]{0,20}$/i;

/**
 * A label that is not a known speaker's may be part of an answer, as in "Price: $49". It is another speaker where the
 * call would otherwise lack one side, and reading the call then fails with its name.
 */
function withContinuations(lines: Line[]): Line[] {
  const roles = new Set(lines.map(({ speaker }) => roleOf(speaker)));
  const hasBothSides = roles.has("caller") && roles.has("agent");
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    const isSpeaker = roleOf(line.speaker) || (line.isLabelled && (line.time || !hasBothSides));
    if (isSpeaker) joined.push({ ...line });
    else if (last) last.text += `\n${line.isLabelled ? `${line.speaker}: ` : ""}${line.text}`;
  }
  return joined;
}

/** The calls in a transcript whose lines begin with who speaks. A divider or a line such as "Call 12" begins another. */
export function textCalls(text: string): { value: TextCall; line: number }[] {
  let call: TextCall = { messages: [] };
  const calls = [{ value: call, line: 1 }];
  for (const [index, written] of text.split("\n").entries()) {
    const id = TITLE.exec(written)?.[1];
    if ((id || DIVIDER.test(written)) && call.messages.length > 0) {
      call = { messages: [] };
      calls.push({ value: call, line: index + 1 });
    }
    if (id) call.id = id;
    if (id || DIVIDER.test(written) || written.trim() === "") continue;
    const [, first, second, speaker, third, fourth, said = ""] = LABELLED.exec(written) ?? [];
    const time = [first, second, third, fourth].find((stamp) => /\d/.test(stamp ?? ""))?.split(/ -+> /)[0];
    if (!speaker) {
      if (call.messages.length > 0) call.messages.push({ speaker: "", text: written.trim() });
    } else if (call.messages.length > 0 || roleOf(speaker) || time) {
      call.messages.push({ speaker, text: said.trim(), time, isLabelled: true });
    } else if (isNameOf("time", speaker)) call.startedAt = `${call.startedAt ?? ""} ${said}`.trim();
    else if (/[a-z][.?!]$/.test(said.trim())) call.messages.push({ speaker, text: said.trim(), isLabelled: true });
  }
  return calls
    .filter(({ value }) => value.messages.some(({ speaker }) => roleOf(speaker)))
    .map(({ value: { startedAt, ...value }, line }) => ({
      value: { ...value, ...(hasDate(startedAt) && { startedAt }), messages: withContinuations(value.messages) },
      line,
    }));
}
