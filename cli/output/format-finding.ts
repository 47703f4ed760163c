import type { Finding } from "@/lib/engine/blame/failure";
import type { Turn } from "@/lib/engine/calls/call";
import type { Citation } from "@/lib/engine/check/verdict";
import { nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { colors, indented, plain } from "./terminal";

const LABEL_WIDTH = 8;

/** The question, the answer with its wrong span marked, the source and the root cause. */
export function formatFinding(workflow: Workflow, turn: Turn, { verdict, speakingNode, blame }: Finding): string {
  const { wrongSpan: span, citation, truth } = verdict;
  const reply = span
    ? plain(turn.reply.slice(0, span.start)) +
      colors.red(colors.bold(plain(span.text))) +
      plain(turn.reply.slice(span.end))
    : plain(turn.reply) || "(silence)";
  const rows: [string, string | null][] = [
    ["Caller", turn.caller && plain(turn.caller)],
    ["Agent", `${reply} ${colors.dim(`(${plain(nodeName(workflow, speakingNode))})`)}`],
    ["Verdict", plain(verdict.reasoning)],
    ["Truth", truth && colors.green(plain(truth))],
    ["Source", citation && plain(sourceOf(citation))],
    ["Cause", blame && plain(blame.cause.evidence)],
  ];
  return rows
    .flatMap(([label, text]) =>
      text ? `  ${colors.dim(label.padEnd(LABEL_WIDTH))} ${indented(text, LABEL_WIDTH + 3).trimStart()}` : [],
    )
    .join("\n");
}

function sourceOf({ name, place, text }: Citation): string {
  return `${[name, place].filter(Boolean).join(", ")}: ${text}`;
}
