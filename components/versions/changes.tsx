import type { ReactNode } from "react";
import { FieldDiff } from "@/components/diff/field-diff";
import type { FieldChange } from "@/lib/engine/workflow/diff";

export const OTHER_CHANGES =
  "No prompt, route, tool or document differs. The change is in the layout, a setting or an integration.";

export function Changes({ changes, none = OTHER_CHANGES }: { changes: FieldChange[]; none?: string }): ReactNode {
  if (changes.length === 0) return <p className="text-muted">{none}</p>;
  return changes.map((change) => <FieldDiff key={`${change.kind} ${change.id} ${change.field}`} change={change} />);
}
