import { textAt } from "@/lib/engine/workflow/apply-patch";
import { nodeOf } from "@/lib/engine/workflow/graph";
import type { Edit, Patch } from "@/lib/engine/workflow/patch";
import { additionOf, editsOf, replacedBy, wordsOf } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
/** Whether what the patch wrote is still there. */
export function holdsPatch(workflow: Workflow, patch: Patch): boolean {
  if (!editsOf(patch).every((edit) => holdsEdit(workflow, edit))) return false;
  if (patch.operator !== "add_tool_requirement") return true;
  const { data } = nodeOf(workflow, patch.node);
  return (
    patch.tools.every((id) => data.tool_uuids?.includes(id)) &&
    patch.documents.every((id) => data.document_uuids?.includes(id)) &&
    (data.document_uuids?.length ?? 0) >= patch.awaitsUpload.length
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
