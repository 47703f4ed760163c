import type { Failure } from "@/lib/engine/blame/failure";
import { estimateGate, type Weights } from "@/lib/engine/gate/estimate";
import { type Estimate, sumOfEstimates } from "@/lib/engine/models/estimate";
import { propose } from "@/lib/engine/propose/propose";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { asReplayed, briefOf, type RepairInput } from "./repair-failure";

type Input = Omit<RepairInput, "failure"> & { weights?: Weights };

/** Roughly what repairing these failures will spend, going by the plain patches. Their winners are then replayed together. */
export async function estimateRepairs(input: Input, failures: Failure[]): Promise<Estimate> {
  const parts: Estimate[] = [];
  let together: Workflow = input.agent.workflow;
  for (const [index, failure] of failures.entries()) {
    const brief = briefOf({ ...input, failure });
    const history = { ...input, live: brief.agent };
    const patches = (input.written?.[0] ?? (await propose(brief, null))).map(({ patch }) => patch);
    const candidates = patches.map((patch) => asReplayed(brief.agent.workflow, patch));
    parts.push(await estimateGate({ ...history, candidates, failures: [failure] }));
    // Text that is appended fits beside any other patch.
    const appended = patches.find(({ operator }) => operator === "append_constraint");
    if (appended) together = asReplayed(together, appended);
    if (index > 0)
      parts.push(await estimateGate({ ...history, candidates: [together], failures: failures.slice(0, index + 1) }));
  }
  return sumOfEstimates(parts);
}
