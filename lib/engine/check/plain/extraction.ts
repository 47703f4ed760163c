import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { hasSucceeded } from "@/lib/engine/check/goals/meets";
import { onlyReads } from "@/lib/engine/check/tool-results";
import type { Fault } from "@/lib/engine/check/verdict";
import { fault } from "@/lib/engine/check/verdict";
import { wordsOfName } from "@/lib/engine/workflow/function-names";
import type { Tool } from "@/lib/engine/workflow/tools";
import { otherPhone } from "./wrong-details";

/** A variable that says whether something was done, and the tools that do it. */
const DEEDS: [variable: RegExp, tool: RegExp][] = [
  [
    /\b(?:booked|scheduled|reserved)\b|\b(?:booking|appointment|reservation) (?:made|confirmed|created)\b/,
    /^(?!.*cancel).*(?:book|schedul|reserv|appoint)/,
  ],
  [/\bcancell?ed\b/, /cancel/],
  [/\border (?:placed|submitted|created)\b/, /^(?!.*cancel).*order/],
  [/\bpayment (?:made|taken|processed)\b/, /pay|charge/],
];

/** These are about what the caller wanted, or had before they called. */
const NOT_A_DEED = /\b(?:wants?|wanted|already|previously|before|has|had|existing|ever|not|to be|online|fully)\b/;

function wrongDeed(name: string, value: unknown, call: Call, tools: Tool[]): string | null {
  const words = wordsOfName(name);
  const [, doesIt] = DEEDS.find(([variable]) => variable.test(words)) ?? [];
  // An agent with no tool for it may well do it through this very variable.
  const tool = doesIt && tools.find(({ kind, name }) => kind === "action" && doesIt.test(name));
  if (!tool || NOT_A_DEED.test(words)) return null;
  const actions = call.turns.flatMap(toolCallsOf).filter((made) => !onlyReads(made));
  const tried = actions.filter((made) => doesIt.test(made.name));
  // Where that tool was not tried, one of another name may have done it. And a later action may have undone it.
  const mayBeDone = (tried.length > 0 ? tried : actions).some(hasSucceeded);
  const last = actions.findLast((made) => hasSucceeded(made) && DEEDS.some(([, deed]) => deed.test(made.name)));
  if (/^(?:true|yes)$/i.test(String(value)) && !mayBeDone)
    return `${name} was extracted as ${value}, and ${tool.name} never succeeded.`;
  return value === false && last?.name === tool.name && /^(?:book|cancel|schedul|reserv|place|pay)/.test(tool.name)
    ? `${name} was extracted as false, and ${tool.name} succeeded.`
    : null;
}

/** Extracted variables that the call contradicts. They go on to other systems, so they fail its last turn. */
export function extractionFaults(call: Call, tools: Tool[]): Fault[] {
  const at = call.turns.length - 1;
  // Another agent may have done the deed, or been given another number.
  if (call.handedOver) return [];
  return Object.entries(call.extracted ?? {}).flatMap(([name, value]) => {
    const found = { level: "serious", failureType: "wrong_extraction", subject: name } as const;
    const undone = wrongDeed(name, value, call, tools);
    if (undone) return fault({ ...found, reasoning: undone });
    const said =
      typeof value === "object"
        ? null
        : otherPhone({ name, text: String(value), call, at, earlier: call.turns.flatMap(toolCallsOf) });
    if (!said) return [];
    const citation = { source: "caller" as const, name: "caller", text: said, place: null };
    return fault({
      ...found,
      citation,
      reasoning: `${name} was extracted as ${value}, and the caller's number is ${said}.`,
    });
  });
}
