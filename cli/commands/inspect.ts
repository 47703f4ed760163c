import { counted } from "@/lib/base/wording";
import { documentOf, factsInPrompts } from "@/lib/engine/probe/prompt-facts";
import { workflowWarnings } from "@/lib/engine/workflow/warnings";
import { EXIT, type ExitStatus } from "../exit-status";
import { writeWhole } from "../files";
import { loadAgent } from "../load-agent";
import type { InspectOptions } from "../options";
import { colors, indented, plain, print, printJson } from "../output/terminal";
import { formatUnderstood, understood } from "../output/understood";

export async function inspect(options: InspectOptions): Promise<ExitStatus> {
  const { workflow, tools, knowledge } = (await loadAgent(options)).agent;
  const warnings = workflowWarnings(workflow, tools);
  const facts = await factsInPrompts(workflow);
  const document = documentOf(workflow, facts);
  const out = options.out && facts.length > 0 ? options.out : null;
  if (out) await writeWhole(out, document);

  const documents = knowledge.documents.map(understood);
  if (options.json) await printJson({ warnings, facts, out, documents });
  else {
    const advice = `Correct or delete what is out of date${out ? ` in ${out}` : ""}, and then give it as --knowledge.`;
    await print(
      ...warnings.map(({ message }) => colors.yellow(`! ${plain(message)}`)),
      `${counted(warnings.length, "gap")} in the workflow, and ${counted(facts.length, "fact")} in its prompts.`,
      ...(facts.length > 0 ? ["", indented(plain(document), 2), plain(advice)] : []),
      ...documents.flatMap((each) => ["", formatUnderstood(each)]),
    );
  }
  return warnings.length > 0 ? EXIT.wrong : EXIT.ok;
}
