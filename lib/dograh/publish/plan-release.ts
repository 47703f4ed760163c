import { isRecord } from "@/lib/base/parse-json";
import { holds, sameData, withCurrentFields } from "@/lib/dograh/compare";
import { withLiveSecrets } from "@/lib/dograh/secrets/live-secrets";
import { isKeyField, isMask, keysLostBySaving } from "@/lib/dograh/secrets/masks";
import type { Definition, Version, Versions } from "@/lib/dograh/versions";
import type { Workflow } from "@/lib/engine/workflow/schema";

/** `wanted` is the file with the live secrets, under the settings of the version that it replaces. */
export function planRelease(workflow: Workflow, live: Version, base: Version): { wanted: Version; problems: string[] } {
  const { definition, problems } = withLiveSecrets(withCurrentFields(workflow), live.workflow_json);
  return { wanted: { ...base, workflow_json: withLiveSummaries(definition, live.workflow_json) }, problems };
}

/** Dograh's QA never refreshes a summary, so only those of unchanged nodes stay. */
export function withLiveSummaries({ node_summaries: _, ...definition }: Definition, live: Definition): Definition {
  if (!isRecord(live.node_summaries)) return definition;
  const kept = Object.entries(live.node_summaries).filter(([id]) => {
    const [before, after] = [live, definition].map(({ nodes }) => nodes.find((node) => node.id === id));
    return before && after && sameData(after, before);
  });
  return { ...definition, node_summaries: Object.fromEntries(kept) };
}

/** A key written out in the file may differ from the live one behind the same mask. */
export function setsAKey({ workflow_json }: Version): boolean {
  return workflow_json.nodes.some(({ data }) =>
    Object.entries(data).some(([field, value]) => isKeyField(field) && value && !isMask(value)),
  );
}

/** The draft, unless it holds nothing but the live version or this release. */
export function personsDraft({ live, draft }: Versions, wanted: Version): Version | undefined {
  return holds(draft, live) || holds(draft, wanted) ? undefined : draft;
}

/** Dograh shows no key, so one can only be carried from each saved version to the next. */
export function keysAtRisk({ live, draft }: Versions, wanted: Version, toPutBack: Version | undefined): string[] {
  const lost = [...keysLostBySaving(wanted, draft ?? live), ...(toPutBack ? keysLostBySaving(toPutBack, wanted) : [])];
  return [...new Set(lost)];
}

export function keyProblem(place: string): string {
  return `The draft and this release differ in ${place}, and Dograh would lose one of the keys. Publish the draft in Dograh, or undo that change in it.`;
}
