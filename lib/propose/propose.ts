import type { ChatModel } from "@/lib/models/chat-model";
import type { Operator } from "@/lib/workflow/patch";
import type { Brief } from "./brief";
import type { Candidate } from "./candidate";
import { lintPatch } from "./lint-patch";
import { addToolRequirement } from "./operators/add-tool-requirement";
import { appendConstraint } from "./operators/append-constraint";
import { changeTransition } from "./operators/change-transition";
import type { Draft } from "./operators/draft";
import { rewriteInstruction } from "./operators/rewrite-instruction";
import { rankOperators } from "./rank-operators";
import { writeWithModel } from "./write-with-model";

const CANDIDATES = 3;

const PLAIN_FORMS: Record<Operator, (brief: Brief) => Draft[]> = {
  append_constraint: appendConstraint,
  add_tool_requirement: addToolRequirement,
  rewrite_instruction: rewriteInstruction,
  change_transition: changeTransition,
};

/** Three candidates from three operators, or fewer where the workflow leaves an operator nothing to change. */
export async function propose(brief: Brief, model: ChatModel | null, signal?: AbortSignal): Promise<Candidate[]> {
  const wasTried = (operator: Operator): number =>
    Number(brief.rejected.some(({ patch }) => patch.operator === operator));
  const drafts = rankOperators(brief)
    .sort((a, b) => wasTried(a) - wasTried(b))
    .flatMap((operator) => PLAIN_FORMS[operator](brief).find(({ patch }) => lintPatch(patch, brief) === null) ?? [])
    .slice(0, CANDIDATES);
  return Promise.all(
    drafts.map(async (draft): Promise<Candidate> => {
      const written = model && (await writeWithModel(model, draft, brief, signal));
      return written ?? { ...draft, writtenBy: "rules", fromMemory: false };
    }),
  );
}
