import { traceFixes } from "@/lib/engine/propose/earlier-fixes";
import { textAt } from "@/lib/engine/workflow/apply-patch";
import { attachedDocuments, nodeOf } from "@/lib/engine/workflow/graph";
import type { Edit, Patch } from "@/lib/engine/workflow/patch";
import { additionOf, editsOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
/** Whether what the patch wrote is still there. */
export function holdsPatch(workflow: Workflow, patch: Patch): boolean {
  return editsOf(patch).every((edit) => holdsEdit(workflow, edit)) && holdsAttachments(workflow, patch);
}

/** Of patches that went live in this order, those still there. One that a later patch amended lives on in its words. */
export function patchesHeld(patches: Patch[], workflow: Workflow): Patch[] {
  const amended = traceFixes(patches, workflow).flatMap(({ edit, isAmended }) => (isAmended ? edit : []));
  const isThere = (edit: Edit): boolean => holdsEdit(workflow, edit) || amended.includes(edit);
  return patches.filter((patch) => editsOf(patch).every(isThere) && holdsAttachments(workflow, patch));
}

function holdsAttachments(workflow: Workflow, patch: Patch): boolean {
  if (patch.operator !== "add_tool_requirement") return true;
  const { data } = nodeOf(workflow, patch.node);
  const own = data.document_uuids ?? [];
  // A document that no node has any more was replaced, if this one has as many as it was given.
  const carried = attachedDocuments(workflow);
  return (
    patch.tools.every((id) => data.tool_uuids?.includes(id)) &&
    patch.documents.every((id) => own.includes(id) || !carried.includes(id)) &&
    own.length >= patch.documents.length + patch.awaitsUpload.length
  );
}

function holdsEdit(workflow: Workflow, edit: Edit): boolean {
  const text = textAt(workflow, edit);
  const [before, after] = [replacedBy(edit), wordsOf(edit)];
  // Another fix, or a person, may have put more words between an addition and the sentence that it follows.
  return text.includes(additionOf(edit) ?? after) && (after.includes(before) || !text.includes(before));
}

/** The ids of the nodes and edges that the patch edits. */
export function placesOf(patch: Patch): string[] {
  return editsOf(patch).map((edit) => ("edge" in edit ? edit.edge : edit.node));
}
