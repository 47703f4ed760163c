import { isDeepStrictEqual } from "node:util";
import type { Call } from "@/lib/engine/calls/call";
import { findValues } from "@/lib/engine/values/find-values";
import { mentionsOf } from "@/lib/engine/values/mentions";
import { edgeOf } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { placeholdersIn } from "@/lib/engine/workflow/template";
import type { Brief } from "./brief";
import { lintOnWorkflow } from "./lint-workflow";

const MOST_ADDED_CHARACTERS = 700;
const MOST_REPLACED_CHARACTERS = 1_500;
const MOST_CUT_CHARACTERS = 400;
const COPIED_WORDS = 6;
const CONTACT = /[^\s@]+@[^\s@]+\.\w+|https?:\/\/\S+|www\.\S+/g;

type Texts = { before: string; after: string };

/** Why the patch may not even be replayed, or null when it may. */
export function lintPatch(patch: Patch, brief: Brief): string | null {
  const { workflow } = brief.agent;
  const refusal = lintOnWorkflow(workflow, patch, brief.locked);
  if (typeof refusal === "string") return refusal;
  if (brief.rejected.some((earlier) => isDeepStrictEqual(earlier.patch, patch))) return "It was already rejected.";
  if (brief.more?.offered.some((earlier) => isDeepStrictEqual(earlier, patch))) return "It was already offered.";

  const edits = textsOf(workflow, patch);
  const total = (side: "before" | "after"): number => edits.reduce((sum, edit) => sum + edit[side].length, 0);
  const growth = total("after") - total("before");
  if (growth > MOST_ADDED_CHARACTERS) return `It adds over ${MOST_ADDED_CHARACTERS} characters.`;
  if (-growth > MOST_CUT_CHARACTERS) return `It cuts over ${MOST_CUT_CHARACTERS} characters.`;
  return edits.map((edit) => lintText(edit, patch, brief)).find((problem) => problem !== null) ?? null;
}

function lintText({ before, after }: Texts, patch: Patch, brief: Brief): string | null {
  if (patch.operator === "rewrite_instruction" && before.length > MOST_REPLACED_CHARACTERS) {
    return `It replaces over ${MOST_REPLACED_CHARACTERS} characters.`;
  }
  if (!isDeepStrictEqual(new Set(placeholdersIn(before)), new Set(placeholdersIn(after)))) {
    return "It drops or adds a {{variable}}.";
  }
  return copiedContent(before, after, brief);
}

function textsOf(workflow: Workflow, patch: Patch): Texts[] {
  if (patch.operator === "rewrite_instruction") return [patch, ...(patch.elsewhere ?? [])];
  if (patch.operator !== "change_transition") return [{ before: "", after: patch.text }];
  return [{ before: edgeOf(workflow, patch.edge).data.condition, after: patch.condition }];
}

// A value in a prompt goes stale, and fixes one question only. A caller's words in it let callers write the agent.
function copiedContent(before: string, after: string, { cause, verdict, calls }: Brief): string | null {
  const ownRule =
    verdict.citation?.source === "rule" || verdict.failureType === "broke_rule" ? (verdict.citation?.text ?? "") : "";
  const correction = cause.kind === "prompt" && mentionsOf(cause.staleText, before).length > 0 ? verdict.truth : null;
  const allowed = [before, ownRule, correction ?? ""].join("\n");
  const isTruth = (text: string): boolean => mentionsOf(text, verdict.truth ?? "").length > 0;
  const value = findValues(after).find(
    ({ kind, text }) =>
      (!["number", "count"].includes(kind) || isTruth(text) || /\d{3}/.test(text)) &&
      mentionsOf(text, allowed).length === 0,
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

function personalDetailsOf({ context, turns }: Call): string[] {
  const introduced = turns.flatMap(
    ({ caller }) => caller?.match(/(?<=\b(?:[Mm]y name is|[Tt]his is|I'm|I am) )\p{Lu}\p{L}{2,}/gu) ?? [],
  );
  const given = Object.entries(context).flatMap(([key, value]) =>
    /(first|last|full|caller|customer|patient)_?name|^name$/i.test(key) && typeof value === "string" ? [value] : [],
  );
  return [...introduced, ...given].filter((detail) => detail.length > 2);
}
