import { groupedBy } from "@/lib/base/grouped-by";
import { countWords, traceFixes } from "@/lib/engine/propose/earlier-fixes";
import { extractionPromptOf } from "@/lib/engine/workflow/extraction";
import { nodeOf } from "@/lib/engine/workflow/graph";
import { patchesIn } from "@/lib/features/repair/live-patches";
import type { Queries } from "@/lib/store/database";
import { findVersion } from "@/lib/store/queries/versions";
/** What Regraft's live fixes have added to one node's prompts. `of` counts all of their words. */
export type AddedRow = { node: string; name: string; fixes: number; words: number; of: number; passages: string[] };

/** The node with the most added comes first. */
export async function addedView(
  db: Queries,
  { agentId, version }: { agentId: string; version: number },
): Promise<AddedRow[]> {
  const found = await findVersion(db, { agentId, number: version });
  if (!found) return [];
  const traces = traceFixes(await patchesIn(db, found), found.workflow).filter(({ edit }) => !("edge" in edit));
  return [...groupedBy(traces, ({ node }) => node)]
    .map(([id, own]): AddedRow => {
      const node = nodeOf(found.workflow, id);
      const { name, prompt, greeting } = node.data;
      return {
        node: id,
        name,
        fixes: new Set(own.map(({ patch }) => patch)).size,
        words: Math.max(
          0,
          own.reduce((sum, { words }) => sum + words, 0),
        ),
        of: countWords([prompt, greeting, extractionPromptOf(node)].join(" ")),
        passages: [...new Set(own.map(({ text }) => text))],
      };
    })
    .sort((a, b) => b.words - a.words);
}
