import { type Call, type FunctionCall, toolCallsOf } from "@/lib/engine/calls/call";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { hasFailed } from "./tool-results";
import type { Span } from "./verdict";

/** What the agent says is done, and the names of the tools that do it. */
const ACTIONS = [
  { done: "booked|scheduled|rescheduled|reserved|confirmed|all set|moved", tool: /book|schedul|reserv|appoint|slot/i },
  { done: "cancell?ed", tool: /cancel/i },
  { done: "paid|charged|refunded|processed", tool: /pay|charge|refund/i },
  { done: "sent|emailed|texted", tool: /send|sms|mail|text|notif/i },
  {
    done: "placed|submitted|created|updated|changed|saved|registered|made",
    tool: /order|submit|create|update|ticket|regist|save/i,
  },
].map(({ done, tool }) => ({
  tool,
  said: new RegExp(
    String.raw`\b(?:(?:you['’]re|you are|I['’]ve|I have|we['’]ve|we have|I|has been|have been|is|it['’]s|that['’]s|was) (?:now |all |just |successfully |got you |you |gone ahead and )*(?:${done})|(?:booking|appointment|reservation|order|payment) (?:${done}))\b`,
    "i",
  ),
}));
const NOT_A_CLAIM =
  /\?$|\b(?:not|never|nothing|no (?!problem|worries)\w+|once|if|when|until|already|still|fully|unable|unfortunately|sorry|someone else|slot (?:is|was|has been) booked)\b|n['’]t\b/i;
const TURNS_BACK = 30;
const ONLY_READS = /^(?:get|check|search|find|list|look|fetch|retrieve|query|verify|read)|availab/i;

/** Finds "you're booked" when the last tool that could have done it failed. */
export function unconfirmedAction(call: Call, turn: number): { span: Span; refusal: FunctionCall } | null {
  const reply = call.turns[turn]?.reply ?? "";
  for (const { said, tool } of ACTIONS.filter((action) => action.said.test(reply))) {
    const acts = call.turns
      .slice(Math.max(0, turn - TURNS_BACK), turn + 1)
      .flatMap(toolCallsOf)
      .filter(({ name }) => !ONLY_READS.test(name));
    const isOwn = ({ name }: FunctionCall): boolean =>
      tool.test(name) && (!/cancel/i.test(name) || tool.test("cancel"));
    const last =
      acts.findLast(isOwn) ??
      acts.findLast(
        ({ name }) => !/transfer/i.test(name) && !ACTIONS.slice(0, 4).some((other) => other.tool.test(name)),
      );
    if (!last || !hasFailed(last)) continue;
    for (const sentence of sentencesOf(reply)) {
      const match = NOT_A_CLAIM.test(sentence.text.replace(/,[^,]*\?$/, "")) ? null : said.exec(sentence.text);
      if (!match) continue;
      const start = sentence.start + match.index;
      return { span: { text: match[0], start, end: start + match[0].length }, refusal: last };
    }
  }
  return null;
}
