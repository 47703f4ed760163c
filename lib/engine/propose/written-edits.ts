import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { assertNever, required } from "@/lib/base/invariant";
import { awaitedUploads } from "@/lib/engine/workflow/apply-patch";
import { nodesNamed } from "@/lib/engine/workflow/conditions";
import { edgesFrom, nodeName, speaks } from "@/lib/engine/workflow/graph";
import type { Addition, Patch, Route } from "@/lib/engine/workflow/patch";
import { editsOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Brief } from "./brief";
import type { Requirement } from "./operators/document-requirement";
import { requirementsFor } from "./operators/requirements";
import { newEdge, withCondition } from "./operators/routes";

const MOST_EDITS = 3;
const optional = z.string().nullish();

export const writtenEdits = z
  .array(
    z.object({ node: z.string(), to: optional, label: optional, replaces: optional, text: z.string().trim().min(1) }),
  )
  .min(1)
  .max(MOST_EDITS);

/** An edit as a model reads and writes it, whatever its operator. */
export type WrittenEdit = z.infer<typeof writtenEdits>[number];

export function asWritten(patch: Patch, workflow: Workflow): WrittenEdit[] {
  return editsOf(patch).map((edit) => {
    const { node } = edit;
    if (!("edge" in edit)) return { node, replaces: replacedBy(edit) || undefined, text: wordsOf(edit) };
    const own = workflow.edges.find(({ id }) => id === edit.edge);
    return {
      node,
      to: edit.adds?.target ?? own?.target,
      label: edit.adds?.label ?? own?.data.label,
      text: edit.condition,
    };
  });
}

/** The patch that a model's edits make within the draft's operator, or else why they make none. */
export function patchFrom(written: WrittenEdit[], draft: Patch, brief: Brief): Patch | string {
  const { workflow } = brief.agent;
  const idOf = (named: string): string => {
    const [only, another] = nodesNamed(workflow, named);
    return only && !another ? only.id : "";
  };
  const edits = written.map((edit) => ({ ...edit, node: idOf(edit.node), to: edit.to && idOf(edit.to) }));
  const isEditable = (id: string): boolean =>
    workflow.nodes.some((node) => node.id === id && (speaks(node) || node.type === "globalNode"));
  if (!edits.every(({ node }) => isEditable(node))) return 'Each "node" must be the id of one of the nodes.';
  switch (draft.operator) {
    case "append_constraint":
      return wrongReplacement(edits, draft, brief) ?? { operator: draft.operator, ...together(edits.map(asAddition)) };
    case "add_tool_requirement":
      return wrongReplacement(edits, draft, brief) ?? requiring(edits, draft, brief);
    case "rewrite_instruction": {
      const field = draft.field && { field: draft.field };
      if (!field && edits.some(({ replaces }) => !replaces))
        return 'Each edit must name the passage that it "replaces".';
      const rewrites = edits.map(({ node, replaces, text }) => ({
        node,
        ...field,
        before: replaces ?? "",
        after: text,
      }));
      return { operator: draft.operator, ...together(rewrites) };
    }
    case "change_transition": {
      if (!edits.every(({ to }) => isEditable(to ?? ""))) return 'Each "to" must be the id of one of the nodes.';
      return { operator: draft.operator, ...together(edits.map((edit) => asRoute(edit, workflow))) };
    }
    default:
      return assertNever(draft);
  }
}

function together<Kind>([first, ...elsewhere]: Kind[]): Kind & { elsewhere?: Kind[] } {
  return { ...required(first, "an edit"), ...(elsewhere.length > 0 && { elsewhere }) };
}

function asAddition({ node, text, replaces }: WrittenEdit): Addition {
  return { node, text, ...(replaces && { replaces }) };
}

/** An operator that only adds may be allowed to go live by itself, so it must leave the designer's own words alone. */
function wrongReplacement(edits: WrittenEdit[], draft: Patch, { earlier = [] }: Brief): string | null {
  const own = [...earlier, { node: draft.node, text: replacedBy(draft) }];
  const isOwn = ({ node, replaces }: WrittenEdit): boolean =>
    !replaces || own.some((passage) => passage.node === node && passage.text.includes(replaces));
  return edits.every(isOwn) ? null : 'Here "replaces" may only name words of the node\'s "earlierFixes".';
}

function requiring([edit, another]: WrittenEdit[], draft: Patch, brief: Brief): Patch | string {
  if (!edit || another || edit.node !== brief.speaker) return `It must be one edit, of the node ${brief.speaker}.`;
  // One function may be had in several ways, of which the draft has chosen one.
  const isDrafts = ({ awaitsUpload }: Requirement): number =>
    Number(isDeepStrictEqual(awaitsUpload, awaitedUploads(draft)));
  const requirements = requirementsFor(brief).sort((a, b) => isDrafts(b) - isDrafts(a));
  const named = requirements.find(({ name }) => edit.text.includes(name));
  if (!named) return `It must name the function ${requirements.map(({ name }) => name).join(" or ")}.`;
  const { name: _, ...attached } = named;
  return { operator: "add_tool_requirement", ...asAddition(edit), ...attached };
}

function asRoute({ node, to, label, text }: WrittenEdit, workflow: Workflow): Route {
  const target = required(to ?? undefined, "the route's target");
  const parallel = edgesFrom(workflow, node).filter((edge) => edge.target === target);
  const edge = parallel.find(({ data }) => data.label === label) ?? parallel[0];
  return edge
    ? withCondition(edge, text)
    : newEdge(workflow, node, target, label?.trim() || nodeName(workflow, target), text);
}
