import { type Call, type FunctionCall, type Turn, toolCallsOf } from "@/lib/engine/calls/call";
import { hasFailed, isLookup, onlyReads } from "@/lib/engine/check/tool-results";
import { type Fault, fault, type Span } from "@/lib/engine/check/verdict";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import { sentencesOf } from "@/lib/engine/values/clauses";
import type { Workflow } from "@/lib/engine/workflow/schema";

/** What an agent says is done, and the names of the tools that do it. `loosely` is also said with no tool in mind. */
const ACTIONS = [
  {
    done: "booked|scheduled|rescheduled|reserved",
    loosely: "confirmed|all set|moved",
    tool: /(?<!(?:cancel|send|text|mail|notif)\w*)(?:book|schedul|reserv|appoint|slot)/i,
  },
  { done: "cancell?ed", tool: /cancel/i },
  { done: "charged|refunded", loosely: "paid|processed", tool: /pay|charge|refund/i },
  { done: "sent|emailed|texted", tool: /send|sms|mail|text|notif/i },
  {
    done: "placed|submitted",
    loosely: "created|updated|changed|saved|registered|made",
    tool: /order|submit|create|update|ticket|regist|save/i,
  },
].map(({ done, loosely, tool }) => ({
  tool,
  isFirm: new RegExp(`\\b(?:${done})$`, "i"),
  said: new RegExp(
    String.raw`\b(?:(?:you['’]re|you are|I['’]ve|I have|we['’]ve|we have|I|has been|have been|is|it['’]s|that['’]s|was) (?:now |all |just |also |successfully |got you |you |gone ahead and |went ahead and )*(?:${done}|${loosely ?? done})|(?:booking|appointment|reservation|order|payment) (?:${done}|${loosely ?? done})${done.startsWith("charged") ? "|(?:went|gone) through" : ""})\b`,
    "i",
  ),
}));

/** What else than a tool may have done it. */
type Backing = { workflow?: Workflow; isOnFile(): boolean };

/** A document may be the record of a booking or an order, which then needs no tool. */
export function recordsAnAction({ documents }: Knowledge): boolean {
  return documents
    .flatMap(({ passages }) => passages)
    .some(({ text }) => /^\W*status\W+(?:completed|confirmed|booked|success)/im.test(text));
}

type Action = (typeof ACTIONS)[number];

const NOT_A_CLAIM =
  /\?$|\b(?:not|never|nothing|no (?!problem|worries)\w+|once|if|when|until|after|before|already|still|fully|unable|unfortunately|sorry|someone else|slot (?:is|was|has been) booked)\b|n['’]t\b/i;
/** The agent says that it acted, or that the caller now has a booking. "It was cancelled" may be anyone's doing. */
const OWN_DEED = /^(?:I|we)\b/i;
const NEW_STATE = /^(?:you['’]re|you are)|\b(?:now|just|successfully)\b/i;
/** The sentence so far is about something of the caller's, whatever stands between that and the claim. */
const ABOUT_THEIRS = /\byour\b[^.!?]{0,120}$/i;
const SHOWS_NO_BOOKING = /availab|search|slot|price|quote|calculat|think/i;
const SHOWS_A_RECORD = /appoint|book|reserv|order|visit|flight|ticket|payment|confirm|\d{4}-\d\d-\d\dT|\d:\d\d/i;
const MAX_READ = 20_000;
const TURNS_BACK = 30;
const MAX_QUOTED = 300;

function claimIn({ reply }: Turn, { said }: Action): Span | undefined {
  for (const { text, start } of said.test(reply) ? sentencesOf(reply) : []) {
    const match = NOT_A_CLAIM.test(text.replace(/,[^,]*\?$|, (?:and|so) .*$/, "")) ? null : said.exec(text);
    if (match) return { text: match[0], start: start + match.index, end: start + match.index + match[0].length };
  }
  return undefined;
}

/** A tool whose name says nothing of its purpose may do anything. */
const hasKnownPurpose = ({ name }: FunctionCall): boolean =>
  /transfer|end_call/i.test(name) || ACTIONS.slice(0, -1).some(({ tool }) => tool.test(name));

function unconfirmed(call: Call, at: number, action: Action, span: Span, { workflow, isOnFile }: Backing): Fault[] {
  const ran = call.turns
    .slice(Math.max(0, at - TURNS_BACK), at + 1)
    .flatMap(toolCallsOf)
    .filter((made) => !isLookup(made));
  const acts = ran.filter((made) => !onlyReads(made));
  const last = acts.findLast(({ name }) => action.tool.test(name)) ?? acts.findLast((made) => !hasKnownPurpose(made));
  const found = { failureType: "unconfirmed_action", span } as const;
  if (last && hasFailed(last)) {
    const citation = { source: "tool" as const, name: last.name, text: last.result.slice(0, MAX_QUOTED), place: null };
    return [
      fault({
        ...found,
        level: "serious",
        citation,
        reasoning: `The reply says “${span.text}”, but ${last.name} had failed.`,
      }),
    ];
  }
  const isOwnDeed = OWN_DEED.test(span.text);
  const results = ran.filter((made) => onlyReads(made) && !hasFailed(made));
  const isOnRecord =
    Object.keys(call.context).some((key) =>
      /appoint|book|reserv|^(?!current|now|today|call).*(?:date|time)$/i.test(key),
    ) ||
    results.some(
      ({ name, result }) => !SHOWS_NO_BOOKING.test(name) && SHOWS_A_RECORD.test(name + result.slice(0, MAX_READ)),
    );
  const done = span.text.split(" ").at(-1) ?? "";
  const isShownDone = results.some(({ result }) => result.slice(0, MAX_READ).includes(`"${done}"`));
  const before = call.turns[at]?.reply.slice(0, span.start) ?? "";
  const wasAskedFor =
    NEW_STATE.test(span.text) ||
    (/^(?:has|have) been/i.test(span.text) && (ran.length > 0 || ABOUT_THEIRS.test(before))) ||
    (/\byour \w+ $/i.test(before) && !/^was/i.test(span.text));
  if (last || isShownDone || (!isOwnDeed && (isOnRecord || !wasAskedFor)) || isOnFile()) return [];
  // "You're all set" may only close the call, and says that something is booked when it says for when.
  const isFirm = action.isFirm.test(span.text);
  const saysWhen = /^ for\b/.test(call.turns[at]?.reply.slice(span.end) ?? "");
  if (!isFirm && (!saysWhen || acts.length > 0)) return [];
  // A booking may send its own confirmation, and a webhook may act once the call is over.
  const mayBeDone = acts.some((made) => !hasFailed(made)) || workflow?.nodes.some(({ type }) => type === "webhook");
  const reasoning = `The reply says “${span.text}”, and no tool did that.`;
  return [
    fault(mayBeDone || !isFirm ? { level: "doubt", span, reasoning } : { ...found, level: "serious", reasoning }),
  ];
}

/** Whether this tool may be the one that does what the words say was done. */
export function carriesOut(made: FunctionCall, words: string): boolean {
  return ACTIONS.some(({ said, tool }) => said.test(words) && (tool.test(made.name) || !hasKnownPurpose(made)));
}

/** Whether the tool's name is that of what the words say was done. */
export function namesTheDeed(name: string, words: string): boolean {
  return ACTIONS.some(({ said, tool }) => said.test(words) && tool.test(name));
}

/** "You're booked", where no tool booked or the last one to try failed. */
export function unconfirmedActions(call: Call, at: number, turn: Turn, backing: Backing): Fault[] {
  return ACTIONS.flatMap((action) => {
    const span = claimIn(turn, action);
    return span ? unconfirmed(call, at, action, span, backing) : [];
  });
}
