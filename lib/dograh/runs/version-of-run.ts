import type { Version, Versions } from "@/lib/dograh/versions";
import { type ListedRun, timeOf } from "./list-runs";

/** The released version that a run ran, or why there is none to trust. */
export function versionOfRun(run: ListedRun, { live, draft, older }: Versions): Version | "draft_test" | "unknown" {
  if (draft && draft.id === run.definition_id) return "draft_test";
  const version = [live, ...older].find(({ id }) => id === run.definition_id);
  if (!version) return "unknown";
  // A draft keeps its id when it is published, and may have changed since the test.
  return timeOf(run) < Date.parse(version.published_at ?? "") ? "draft_test" : version;
}
