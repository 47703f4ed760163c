import { isDeepStrictEqual } from "node:util";
import { handsOver } from "@/lib/engine/blame/node-role";
import type { Call } from "@/lib/engine/calls/call";
import type { Agent } from "@/lib/engine/replay/agent";
import { functionsOn } from "@/lib/engine/replay/functions";
import { sentencesOf } from "@/lib/engine/values/clauses";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import type { ValueKind } from "@/lib/engine/values/value";
import { applyPatch } from "@/lib/engine/workflow/apply-patch";
import { wordsOfName } from "@/lib/engine/workflow/function-names";
import { promptNodesOf } from "@/lib/engine/workflow/graph";
import type { Edit, Patch, Route } from "@/lib/engine/workflow/patch";
import { additionOf, editsOf, growthOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import { clocksIn, placeholdersIn } from "@/lib/engine/workflow/template";
import { covers, earlierAt } from "./amend";
import type { Brief } from "./brief";
import { lintOnWorkflow } from "./lint-workflow";
import { instructionsIn } from "./operators/sentences";
import { personalDetailsOf } from "./without-call";

const MOST_ADDED_CHARACTERS = 700;
const MOST_REPLACED_CHARACTERS = 1_500;
const MOST_CUT_CHARACTERS = 400;
const COPIED_WORDS = 6;
const CONTACT = /[^\s@]+@[^\s@]+\.\w+|https?:\/\/\S+|www\.\S+/g;

const CALL_BACK = /\b(?:follow up|(?:call|ring|get) (?:them |you |the caller )?back(?! number))\b/i;

/** Why the patch may not even be replayed, or null when it may. */
export function lintPatch(patch: Patch, brief: Brief): string | null {
  const { workflow } = brief.agent;
  const refusal = lintOnWorkflow(workflow, patch, brief.locked);
  if (typeof refusal === "string") return refusal;
  if (brief.rejected.some((earlier) => isDeepStrictEqual(earlier.patch, patch))) return "It was already rejected.";
  if (brief.more?.offered.some((earlier) => isDeepStrictEqual(earlier, patch))) return "It was already offered.";

  const edits = editsOf(patch);
  const growth = growthOf(patch);
  if (growth > MOST_ADDED_CHARACTERS) return `It adds over ${MOST_ADDED_CHARACTERS} characters.`;
  if (-growth > MOST_CUT_CHARACTERS) return `It cuts over ${MOST_CUT_CHARACTERS} characters.`;
  const patched = { ...brief.agent, workflow: applyPatch(workflow, patch) };
  return edits.map((edit) => lintEdit(edit, brief, patched)).find((problem) => problem !== null) ?? null;
}

function lintEdit(edit: Edit, brief: Brief, patched: Agent): string | null {
  const [before, after] = [replacedBy(edit), wordsOf(edit)];
  if ("after" in edit && before.length > MOST_REPLACED_CHARACTERS)
    return `It replaces over ${MOST_REPLACED_CHARACTERS} characters.`;
  const [had, has] = [placeholdersIn(before), placeholdersIn(after)];
  // Dograh fills in nothing in a condition.
  const mayAdd = "edge" in edit ? had : [...had, ...clocksIn(after), ...placeholdersIn(brief.rule ?? "")];
  if (had.some((each) => !has.includes(each)) || has.some((each) => !mayAdd.includes(each)))
    return "It drops or adds a {{variable}}.";
  if ("edge" in edit) return lintRoute(edit, brief, patched);
  if (repeatsAFix(edit, brief)) return "It repeats an earlier fix, which it should amend.";
  return emptyPromise(edit, patched, brief) ?? copiedContent(before, after, brief);
}

function repeatsAFix(edit: Edit, brief: Brief): boolean {
  const replaced = replacedBy(edit);
  const isAmended = (text: string): boolean => replaced.includes(text) || (replaced !== "" && text.includes(replaced));
  const addition = additionOf(edit) ?? wordsOf(edit);
  const points = [instructionsIn(addition)[0], brief.rule].flatMap((point) =>
    point && addition.includes(point) ? point : [],
  );
  return earlierAt(edit, brief)
    .filter((text) => !isAmended(text))
    .some((text) => covers(text, addition) || points.some((point) => text.includes(point)));
}

function lintRoute({ node, condition, was = "", adds }: Route, brief: Brief, patched: Agent): string | null {
  const names = functionsOn(patched, node).map(({ offered }) => offered.function.name);
  if (adds && new Set(names).size < names.length) return "Its label gives the name of a tool of that node.";
  if (adds?.target === node) return "It leads a node to itself.";
  const others = brief.agent.workflow.edges.flatMap(({ target, data }) =>
    target === adds?.target ? [data.label, data.condition] : [],
  );
  return copiedContent([was, ...others].join("\n"), `${adds?.label ?? ""}\n${condition}`, brief);
}

/** An agent that is told to offer a call back will, whether or not anything then brings one about. */
function emptyPromise(edit: Edit, patched: Agent, { agent, rule }: Brief): string | null {
  const promises = sentencesOf(wordsOf(edit)).some(({ text }) => {
    const at = text.search(CALL_BACK);
    return at >= 0 && !/\b(?:never|not|no)\b|n['’]t\b/i.test(text.slice(0, at).split(/,|;/).at(-1) ?? "");
  });
  if (!promises) return null;
  const functions = functionsOn(patched, edit.node);
  const known = [
    rule,
    ...promptNodesOf(agent.workflow, edit.node).map(({ data }) => data.prompt),
    ...functions.map(({ offered }) => `${wordsOfName(offered.function.name)} ${offered.function.description}`),
  ].join("\n");
  const canPassOn = functions.some((each) => each.kind === "edge" && handsOver(patched.workflow, each.edge.target));
  return canPassOn || CALL_BACK.test(known) || /\bcall-?back|message|ticket/i.test(known)
    ? null
    : "It promises a call back that no tool or route brings about.";
}

// A value in a prompt goes stale, and fixes one question only. A caller's words in it let callers write the agent.
function copiedContent(
  before: string,
  after: string,
  { cause, verdict, rule, occasion, instances }: Brief,
): string | null {
  const calls = instances.map(({ call }) => call);
  const correction = cause.kind === "prompt" && mentionsOf(cause.staleText, before).length > 0 ? verdict.truth : null;
  const allowed = [before, rule ?? "", occasion, correction ?? ""].join("\n");
  const isTruth = (text: string): boolean => mentionsOf(text, verdict.truth ?? "").length > 0;
  // "Ask for a day" and "a second time" state no value.
  const isLoose = (kind: ValueKind, text: string): boolean =>
    kind === "number" || kind === "count" || /^a (?:day|second)$/i.test(text);
  const value = findValues(after).find(
    ({ kind, text }) =>
      (!isLoose(kind, text) || isTruth(text) || /\d{3}/.test(text)) && mentionsOf(text, allowed).length === 0,
  );
  if (value) return `It writes the value ${value.text} into the workflow.`;
  if (after.match(CONTACT)?.some((contact) => !allowed.includes(contact))) return "It adds an address or a link.";
  const [known, spoken] = [new Set(phrasesOf(allowed)), new Set(calls.flatMap(callerPhrasesOf))];
  if (phrasesOf(after).some((phrase) => spoken.has(phrase) && !known.has(phrase))) return "It copies a caller's words.";
  const detail = calls.flatMap(personalDetailsOf).find((text) => after.includes(text) && !allowed.includes(text));
  return detail ? "It copies a caller's personal details." : null;
}

function phrasesOf(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\d']+/gu) ?? [];
  return words.slice(COPIED_WORDS - 1).map((_, index) => words.slice(index, index + COPIED_WORDS).join(" "));
}

function callerPhrasesOf({ turns }: Call): string[] {
  return turns.flatMap(({ caller }) => phrasesOf(caller ?? ""));
}
