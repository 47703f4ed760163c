import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Operator } from "@/lib/engine/workflow/patch";
import type { Brief } from "./brief";
import type { Candidate, Draft } from "./candidate";
import { lintPatch } from "./lint-patch";
import { addToolRequirement } from "./operators/add-tool-requirement";
import { appendConstraint } from "./operators/append-constraint";
import { changeTransition } from "./operators/change-transition";
import { rewriteExtraction } from "./operators/rewrite-extraction";
import { rewriteInstruction } from "./operators/rewrite-instruction";
import { writeWithModel } from "./write-with-model";

const CANDIDATES = 3;

const PLAIN_FORMS: Record<Operator, (brief: Brief) => Draft[]> = {
  append_constraint: appendConstraint,
  add_tool_requirement: addToolRequirement,
  rewrite_instruction: rewriteInstruction,
  change_transition: changeTransition,
};

export function plainDrafts(operator: Operator, brief: Brief): Draft[] {
  return PLAIN_FORMS[operator](brief);
}

/**
 * Three candidates from three operators, or fewer where the workflow leaves an operator nothing to change. A fix
 * that was recalled comes first, as it is, in its operator's slot.
 */
export async function propose(
  brief: Brief,
  model: ChatModel | null,
  signal?: AbortSignal,
  recalled?: Candidate | null,
): Promise<Candidate[]> {
  const first = recalled ? [recalled] : [];
  const offered = brief.more?.offered ?? [];
  const wasTried = (operator: Operator): number =>
    Number(brief.rejected.some(({ patch }) => patch.operator === operator)) +
    Number(!model && offered.some((patch) => patch.operator === operator));
  const passing = (drafts: Draft[], within: Brief): Draft | undefined =>
    drafts.find(({ patch }) => lintPatch(patch, within) === null);
  const slots =
    brief.signature.failureType === "wrong_extraction"
      ? rewriteExtraction(brief).map((draft) => [draft])
      : rankOperators(brief)
          .filter((operator) => operator !== recalled?.patch.operator)
          .sort((a, b) => wasTried(a) - wasTried(b))
          .map((operator) => plainDrafts(operator, brief));
  const drafts = slots
    // A model can write something new from a form that was already offered.
    .flatMap((forms) => passing(forms, brief) ?? (model && passing(forms, { ...brief, more: undefined })) ?? [])
    .slice(0, CANDIDATES - first.length);
  const others = await Promise.all(
    drafts.map(async (draft): Promise<Candidate[]> => {
      const written = model && (await writeWithModel(model, draft, brief, signal));
      if (written) return [written];
      return passing([draft], brief) ? [{ ...draft, writtenBy: "rules", fromMemory: false }] : [];
    }),
  );
  return [...first, ...others.flat()];
}

/** The operators most likely to fix a failure of this shape come first. */
export function rankOperators({ cause, signature }: Brief): Operator[] {
  if (cause.kind === "prompt")
    return ["rewrite_instruction", "add_tool_requirement", "append_constraint", "change_transition"];
  if (cause.kind === "route" || /transition|escalation/.test(signature.failureType)) {
    return signature.valueAsserted
      ? ["change_transition", "append_constraint", "add_tool_requirement", "rewrite_instruction"]
      : ["change_transition", "append_constraint", "rewrite_instruction", "add_tool_requirement"];
  }
  if (signature.lookupInvoked || !["ungrounded_fabrication", "missing_info"].includes(signature.failureType)) {
    return ["append_constraint", "rewrite_instruction", "add_tool_requirement", "change_transition"];
  }
  return ["add_tool_requirement", "append_constraint", "rewrite_instruction", "change_transition"];
}
