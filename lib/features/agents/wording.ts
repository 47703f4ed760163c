import type { Choice } from "@/lib/engine/knowledge/choices";
import { LINES } from "@/lib/engine/knowledge/table";

function decisionOf(choice: Choice, isLine: boolean): string {
  if (choice.kind === "cell")
    return `${isLine ? "" : `${choice.column} of ${choice.row}: `}“${choice.was}” reads “${choice.value}”`;
  const what = choice.kind === "row" ? `${isLine ? "line" : "row"} “${choice.row}”` : `column “${choice.column}”`;
  return `${what} is ${choice.forCallers ? "" : "not "}for callers`;
}

export function describeChoice(choice: Choice): string {
  const isLine = choice.table === LINES;
  return `${choice.table && !isLine ? `under “${choice.table}”, ` : ""}${decisionOf(choice, isLine)}`;
}
