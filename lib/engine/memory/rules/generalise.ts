import { amended } from "@/lib/engine/propose/amend";
import type { Brief } from "@/lib/engine/propose/brief";
import type { Draft } from "@/lib/engine/propose/candidate";
import { plainDrafts } from "@/lib/engine/propose/plain-drafts";
import type { Patch } from "@/lib/engine/workflow/patch";
import { withWords, wordsOf } from "@/lib/engine/workflow/patch";
import { anatomyOf } from "./anatomy";
import type { Rule } from "./rule";
import { filledWording, generalWording } from "./wording";

export function ruleFrom(patch: Patch, brief: Brief): Rule {
  const { place, added } = anatomyOf(patch, brief);
  return { operator: patch.operator, place, wording: added === null ? null : generalWording(added, brief) };
}

/**
 * The rule as patches for this agent, best first and not yet linted. The operator picks the node, the passage, the
 * edge and what to attach, exactly as for a new patch; the rule brings only its place and its words.
 */
export function draftsFrom({ operator, place, wording }: Rule, brief: Brief): Draft[] {
  const worded = plainDrafts(operator, brief).flatMap((draft) => {
    const own = anatomyOf(draft.patch, brief);
    if (own.place !== place) return [];
    if (wording === null) return [draft];
    const filled = own.added && filledWording(wording, brief, own.added);
    if (!own.added || !filled) return [];
    const words = wordsOf(draft.patch).replace(own.added, () => filled);
    return [{ ...draft, patch: withWords(draft.patch, words) }];
  });
  return worded.map((draft) => ({ ...draft, patch: amended(draft.patch, brief) }));
}
