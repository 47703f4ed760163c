import { contentWords } from "@/lib/engine/knowledge/words";
import { textAt } from "@/lib/engine/workflow/apply-patch";
import type { Edit, Operator, Patch } from "@/lib/engine/workflow/patch";
import { additionOf, wordsOf } from "@/lib/engine/workflow/patch";
import { clocksIn } from "@/lib/engine/workflow/template";
import type { Brief } from "./brief";
import { plainRules } from "./operators/plain-rules";
import { ROUTE_SENTENCE } from "./operators/routes";
import { shareIn } from "./operators/sentences";
import { plainDrafts } from "./plain-drafts";
import { isGeneralWord } from "./vocabulary";

/** Of the shorter one's words, the share that two passages must have in common to be on the same point. */
const SAME_POINT = 0.6;
const LONGEST_SLOT = 200;

/** The words that tie a passage to its business. Those of "never guess a price" are "price" alone. */
function ownWords(text: string): string[] {
  return (text.match(/[\p{L}\d_'’]+/gu) ?? []).filter((word) => !isGeneralWord(word)).flatMap(contentWords);
}

/** Whether `text` is on the same point as `other`, and leaves out nothing that is particular to it. */
export function covers(text: string, other: string): boolean {
  const held = new Set(ownWords(text));
  const isOnThePoint = Math.max(shareIn(text, other), shareIn(other, text)) >= SAME_POINT;
  return isOnThePoint && ownWords(other).every((word) => held.has(word));
}

type Amendment = { old: string; text: string };

/** Where an addition would repeat or contradict an earlier fix, the patch rewords that fix in its place. */
export function amended(patch: Patch, brief: Brief): Patch {
  const first = amendedEdit(patch, patch.operator, brief);
  if (!("elsewhere" in patch && patch.elsewhere)) return first;
  return {
    ...first,
    elsewhere: patch.elsewhere.map((edit) => amendedEdit<Edit>(edit, patch.operator, brief)),
  } as Patch;
}

function amendedEdit<Kind extends Edit>(edit: Kind, operator: Operator, brief: Brief): Kind {
  const addition = additionOf(edit);
  if (!addition || ("text" in edit && edit.replaces)) return edit;
  const field = textAt(brief.agent.workflow, edit);
  const earlier = earlierAt(edit, brief);
  // A file keeps no record of its fixes. Regraft's own other wordings of the same rule are known by sight.
  const isOfAPrompt = !("edge" in edit || "field" in edit);
  const rivals = isOfAPrompt ? wordingsOf(operator, brief).filter((text) => field.includes(text)) : [];
  const replacing = (old: string | undefined): Amendment | undefined => (old ? { old, text: addition } : undefined);
  const amendment =
    widened(addition, field, earlier, brief) ??
    replacing(earlier.find((old) => covers(addition, old))) ??
    replacing(rivals.find((old) => old !== brief.rule && !clocksIn(addition).length));
  if (!amendment) return edit;
  const { old, text } = amendment;
  if ("edge" in edit) return { ...edit, condition: field.replace(old, () => text) };
  return "after" in edit ? { ...edit, before: old, after: text } : { ...edit, text, replaces: old };
}

/** What earlier fixes wrote at the place of an edit. */
export function earlierAt(edit: Edit, { agent, earlier = [] }: Brief): string[] {
  const field = textAt(agent.workflow, edit);
  if ("edge" in edit) return field.match(ROUTE_SENTENCE) ?? [];
  return earlier.flatMap(({ node, text }) => (node === edit.node && field.includes(text) ? text : []));
}

function wordingsOf(operator: Operator, brief: Brief): string[] {
  return operator === "add_tool_requirement"
    ? plainDrafts(operator, brief).map(({ patch }) => wordsOf(patch))
    : plainRules(brief);
}

/** "Never guess a price" and "Never guess a time" become one sentence that names both. */
function widened(addition: string, field: string, earlier: string[], brief: Brief): Amendment | undefined {
  const { rule, occasion, topic, thing, verdict } = brief;
  const slot = [rule, occasion, topic, thing, verdict.subject].find((each) => each && addition.includes(each));
  if (!slot) return undefined;
  const [head = "", tail = "", again] = addition.split(slot);
  if (tail === "" || again !== undefined) return undefined;
  const start = head ? field.indexOf(head) : -1;
  const end = start < 0 ? -1 : field.indexOf(tail, start + head.length);
  const between = field.slice(start + head.length, end);
  const isOneSlot = end > 0 && between.length <= LONGEST_SLOT && !/[.!?\n]/.test(between);
  const old =
    earlier.find((text) => text.startsWith(head) && text.endsWith(tail) && text.length > head.length + tail.length) ??
    (isOneSlot ? head + between + tail : undefined);
  if (!old) return undefined;
  const named = old.slice(head.length, -tail.length);
  if (named.includes(slot)) return { old, text: old };
  return { old, text: `${head}${named}${slot === rule ? " " : ", or "}${slot}${tail}` };
}
