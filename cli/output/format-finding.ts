import type { Finding } from "@/lib/engine/blame/failure";
import { functionCallsOf, type Turn } from "@/lib/engine/calls/call";
import type { Citation, Fault } from "@/lib/engine/check/verdict";
import { nodeName } from "@/lib/engine/workflow/graph";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { piecesOf } from "@/lib/features/calls/reply-pieces";
import { colors, indented, plain } from "./terminal";

const LABEL_WIDTH = 8;
const LABELS: Record<Fault["level"], string> = { serious: "Verdict", doubt: "In doubt", minor: "Minor" };

type Row = [label: string, text: string | null];

function sourceOf({ name, place, text, withColumns }: Citation): string {
  return `${[name, place].filter(Boolean).join(", ")}: ${withColumns ?? text}`;
}

function rowsOf(turn: Turn, { level, span, toolCall, reasoning, truth, citation }: Fault): Row[] {
  const call = functionCallsOf(turn)[toolCall ?? -1];
  return [
    [LABELS[level], plain(reasoning)],
    ["Words", span && !reasoning.includes(span.text) ? plain(span.text) : null],
    ["Tool", call ? plain(`${call.name} ${call.arguments}`) : null],
    ["Truth", truth && colors.green(plain(truth))],
    ["Source", citation && plain(sourceOf(citation))],
  ];
}

/** The question, the answer with its wrong words marked, each finding with its source, and the root cause. */
export function formatFinding(workflow: Workflow, turn: Turn, { verdict, speakingNode, blame }: Finding): string {
  const reply = piecesOf(turn.reply, verdict)
    .map(({ text, mark }) => (mark === "serious" ? colors.red(colors.bold(plain(text))) : plain(text)))
    .join("");
  const rows: Row[] = [
    ["Caller", turn.caller && plain(turn.caller)],
    ["Agent", `${reply || "(silence)"} ${colors.dim(`(${plain(nodeName(workflow, speakingNode))})`)}`],
    ["Verdict", verdict.findings.every(({ level }) => level === "minor") ? plain(verdict.reasoning) : null],
    ...verdict.findings.flatMap((finding) => rowsOf(turn, finding)),
    ["Cause", blame && plain(blame.cause.evidence)],
  ];
  return rows
    .flatMap(([label, text]) =>
      text ? `  ${colors.dim(label.padEnd(LABEL_WIDTH))} ${indented(text, LABEL_WIDTH + 3).trimStart()}` : [],
    )
    .join("\n");
}
