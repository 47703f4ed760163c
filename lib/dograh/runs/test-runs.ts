import type { Version, Versions } from "@/lib/dograh/versions";
import { type ListedRun, timeOf } from "./list-runs";

/** The released version that a run ran, or why there is none to trust. */
export function versionOfRun(
  run: ListedRun,
  { live, draft, older }: Versions,
): Version | "draft_test" | "unknown_version" {
  if (draft && draft.id === run.definition_id) return "draft_test";
  const version = [live, ...older].find(({ id }) => id === run.definition_id);
  if (!version) return "unknown_version";
  // A draft keeps its id when it is published, and may have changed since the test.
  return timeOf(run) < Date.parse(version.published_at ?? "") ? "draft_test" : version;
}

type Marks = {
  mode: string;
  name?: string | null;
  annotations?: { tester?: unknown } | null;
  initial_context?: Record<string, unknown> | null;
};

/**
 * The editor marks its text chats. Its web tests show only in the name that it gives them. Its phone tests cannot be
 * told from the real calls that people place through the same endpoint, and are left out only on a draft.
 */
export function isEditorTest({ mode, name, annotations, initial_context }: Marks): boolean {
  return (
    Boolean(annotations?.tester) ||
    initial_context?.trigger_mode === "test" ||
    (mode.endsWith("webrtc") && /^WR-\d+$/.test(name ?? ""))
  );
}
