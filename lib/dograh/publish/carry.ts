import { holds, withCurrentFields } from "@/lib/dograh/compare";
import type { Definition, Version, Versions } from "@/lib/dograh/versions";
import { type Merge, mergeWorkflows } from "@/lib/engine/workflow/merge";
import { withLiveSummaries } from "./plan-release";

/** The change from one version to the next, applied to a person's draft. */
export function carriedInto(draft: Version, from: Version, to: Version): Merge<Definition> {
  const current = ({ workflow_json }: Version): Definition => withCurrentFields(workflow_json);
  return mergeWorkflows(current(from), current(to), current(draft));
}

type Made = { seen: Versions; expected: number; wanted: Version };

/** What the release, as Dograh stored it, does to a draft. Undefined until Dograh has published it. */
export function releaseOnto(draft: Version, { seen, expected, wanted }: Made): Merge<Definition> | undefined {
  const all = [seen.live, ...seen.older];
  const at = all.findIndex(({ version_number }) => version_number === expected);
  const [from, to] = [all[at], all[at - 1]];
  return from && to && holds(to, wanted) ? carriedInto(draft, from, to) : undefined;
}

/**
 * The saved draft as it goes back. It is saved as it was and gains the change only here, so a release that is taken
 * back, at any point, leaves nothing in it.
 */
export function draftToPutBack(kept: Version, release: Made & { carries?: boolean }): Version {
  const merged = release.carries && releaseOnto(kept, release)?.merged;
  return merged ? { ...kept, workflow_json: withLiveSummaries(merged, kept.workflow_json) } : kept;
}
