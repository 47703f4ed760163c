import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { variablesOf } from "@/lib/engine/workflow/extraction";
import { wordsOfName } from "@/lib/engine/workflow/function-names";
import { nodeOf } from "@/lib/engine/workflow/graph";
import { toolsOn } from "@/lib/engine/workflow/tools";
import { shareIn } from "./sentences";
/** Extraction is a request of its own, so only its own prompt can mend it. Each form adds one instruction to that. */
export function rewriteExtraction({ agent: { workflow, tools }, cause, verdict }: Brief): Draft[] {
  const node = nodeOf(workflow, cause.node);
  const variables = variablesOf(node);
  if (variables.length === 0) return [];
  const variable = variables.find(({ name }) => name === verdict.subject);
  const name = variable?.name ?? "each variable";
  const actions = toolsOn(node, tools).flatMap((tool) => (tool.kind === "action" ? tool.name : []));
  const doer = actions.find((action) => shareIn(wordsOfName(action), wordsOfName(name)) > 0) ?? actions.join(" or ");
  const byResult = [
    `Set ${name} to true only if the response of ${doer || "a tool"} shows that it was done, and to false otherwise.`,
    "Goes by the tool's answer, and not by what was said.",
  ];
  const forms = [
    variable?.type === "boolean"
      ? byResult
      : [
          `If the caller corrects or takes back ${name}, use the last one that they gave.`,
          "Makes the caller's last word count.",
        ],
    [
      "Read the conversation to its end. A later correction replaces what was said before, and something that was only asked for or offered has not happened.",
      "Tells the extraction how to read the whole call.",
    ],
    [
      `Give ${name} only as the conversation finally settles it. Where it does not, give null, and never guess.`,
      "Leaves the variable empty in place of a guess.",
    ],
  ];
  return forms.map(([after = "", rationale = ""]) => ({
    patch: { operator: "rewrite_instruction", node: node.id, field: "extraction_prompt", before: "", after },
    rationale,
  }));
}
