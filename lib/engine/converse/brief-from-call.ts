import type { Call } from "@/lib/engine/calls/call";
import { toolCallsOf } from "@/lib/engine/calls/call";
import { callerOf } from "@/lib/engine/calls/caller";
import { hasSucceeded } from "@/lib/engine/check/goals/meets";
import { onlyReads } from "@/lib/engine/check/tool-results";
import { LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";

const LONGEST = { dialogue: 12_000, records: 4_000 };

/** The brief of a caller who makes this call again. Their own records let them pass a check that they were never put to. */
export function briefFromCall(call: Call): string {
  const dialogue = call.turns.flatMap(({ caller, reply }) => [
    ...(caller ? [`You: ${caller}`] : []),
    ...(reply ? [`Agent: ${reply}`] : []),
  ]);
  const { names, numbers } = callerOf({ context: call.context });
  const results = call.turns
    .flatMap(toolCallsOf)
    .filter((made) => made.name !== LOOKUP_FUNCTION && onlyReads(made) && hasSucceeded(made));
  const records = [...names, ...numbers, ...results.map(({ result }) => result)].join("\n").slice(0, LONGEST.records);
  return [
    "You made this call once before. Want the same things, give the same details and talk in the same way.",
    dialogue.join("\n").slice(0, LONGEST.dialogue),
    records && `On file, to draw on only when you are asked about yourself:\n${records}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
