import type { ChatModel } from "@/lib/engine/models/chat-model";
import { applyPatch, awaitedUploads } from "@/lib/engine/workflow/apply-patch";
import { diffWorkflows } from "@/lib/engine/workflow/diff";
import type { Operator, Patch } from "@/lib/engine/workflow/patch";
import { additionOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import { amended } from "./amend";
import type { Brief } from "./brief";
import type { Candidate, Draft } from "./candidate";
import { inTurns } from "./in-turns";
import { lintPatch } from "./lint-patch";
import { plainDrafts, rankOperators } from "./plain-drafts";
import { writeWithModel } from "./write-with-model";

const CANDIDATES = 3;

/**
 * Three candidates: one from each operator that could help, and then further forms of the likeliest. A fix that was
 * recalled comes first, as it is, in its operator's slot.
 */
export async function propose(
  brief: Brief,
  model: ChatModel | null,
  signal?: AbortSignal,
  recalled?: Candidate | null,
): Promise<Candidate[]> {
  const first = recalled ? [recalled] : [];
  const drafts = chooseDrafts(brief, model !== null, recalled?.patch).slice(0, CANDIDATES - first.length);
  const written = await Promise.all(
    drafts.map((draft) => {
      const rivals = [...first, ...drafts].filter((other) => other !== draft).map(({ patch }) => patch);
      return model && writeWithModel(model, draft, rivals, brief, signal);
    }),
  );
  const candidates = [...first];
  for (const [index, draft] of drafts.entries()) {
    const plain: Candidate = { ...draft, writtenBy: "rules", fromMemory: false };
    const taken = candidates.map(({ patch }) => effectOf(patch, brief));
    const fresh = [written[index] ?? [], plain]
      .flat()
      .find(({ patch }) => lintPatch(patch, brief) === null && !taken.includes(effectOf(patch, brief)));
    if (fresh) candidates.push(fresh);
  }
  return candidates;
}

/** Two operators can arrive at the same workflow, as when both amend the same earlier fix. */
function effectOf(patch: Patch, { agent: { workflow } }: Brief): string {
  return JSON.stringify([diffWorkflows(workflow, applyPatch(workflow, patch)), awaitedUploads(patch)]);
}

function chooseDrafts(brief: Brief, hasModel: boolean, recalled: Patch | undefined): Draft[] {
  const offered = brief.more?.offered ?? [];
  const wasTried = (operator: Operator): number =>
    Number(brief.rejected.some(({ patch }) => patch.operator === operator)) +
    Number(!hasModel && offered.some((patch) => patch.operator === operator));
  const isRecalled = (operator: Operator): number => Number(operator === recalled?.operator);
  const seen = new Set(recalled && [effectOf(recalled, brief)]);
  const isNew = ({ patch }: Draft): boolean => seen.size < seen.add(effectOf(patch, brief)).size;
  const forms = rankOperators(brief)
    .sort((a, b) => isRecalled(a) - isRecalled(b) || wasTried(a) - wasTried(b))
    .map((operator) => {
      const all = plainDrafts(operator, brief).map((draft) => ({ ...draft, patch: amended(draft.patch, brief) }));
      const passing = (within: Brief): Draft[] => all.filter(({ patch }) => lintPatch(patch, within) === null);
      // A model can write something new from a form that was already offered, or that failed in its plain words.
      const used = hasModel ? passing({ ...brief, rejected: [], more: undefined }) : [];
      return [...passing(brief), ...used].filter(isNew);
    });
  // The same words in another place are the least of a choice.
  const wording = new Set(recalled && [additionOf(recalled)]);
  const isRepeat = ({ patch }: Draft): boolean =>
    wording.size === wording.add(additionOf(patch) ?? replacedBy(patch) + wordsOf(patch)).size;
  return inTurns(forms)
    .map((draft) => ({ draft, rank: Number(isRepeat(draft)) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ draft }) => draft);
}
