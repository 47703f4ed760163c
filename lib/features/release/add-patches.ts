import { required } from "@/lib/base/invariant";
import { counted } from "@/lib/base/wording";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/engine/workflow/apply-patch";
import { theNode } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { AlsoMended } from "@/lib/store/queries/also-mended";
import type { Fix, Version } from "@/lib/store/queries/versions";
import type { Plan, Source } from "./order";

/** A patch that is to go live, and the other failures that it was shown to mend. */
type Added = { candidateId: string; failureId: string; patch: Patch; alsoMends: AlsoMended[] };

/** The live version with these patches applied in turn, and the fixes that it then holds. */
export async function addPatches(
  live: Version,
  source: Source,
  added: Added[],
): Promise<Omit<Plan, "record"> & { does: string }> {
  const files = [...new Set(added.flatMap(({ patch }) => awaitedUploads(patch)))];
  const ids = await source.documentIds(files);
  const idOf = (file: string): string => required(ids[files.indexOf(file)], "the document's id");
  const patches = added.map(({ patch }) => withUploadedDocuments(patch, awaitedUploads(patch).map(idOf)));
  const fixes = added.flatMap(({ candidateId, failureId, alsoMends }): Fix[] => [
    { candidateId, failureId },
    ...alsoMends.map((other) => ({ candidateId, failureId: other.failureId, incidental: true as const })),
  ]);
  const named = patches.map(
    ({ operator, node }) => `“${OPERATOR_TITLES[operator]}” to ${theNode(live.workflow, node)}`,
  );
  const others = fixes.length - added.length;
  return {
    workflow: patches.reduce((workflow, patch) => applyPatch(workflow, patch), source.workflowOf(live)),
    fixes: [...live.fixes, ...fixes],
    does: `adds the ${added.length > 1 ? "patches" : "patch"} ${new Intl.ListFormat("en").format(named)}${
      others > 0 ? `, fixing ${counted(others, "other failure")} too` : ""
    }`,
  };
}
