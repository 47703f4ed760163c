import { Refusal } from "@/lib/base/refusal";
import { holds } from "@/lib/dograh/compare";
import { redactDefinition } from "@/lib/dograh/secrets/redact";
import type { Versions } from "@/lib/dograh/versions";
import { type Graph, placesLacking } from "@/lib/engine/workflow/merge";
import type { Database, Queries } from "@/lib/store/database";
import { audit } from "@/lib/store/queries/audit";
import { liveVersion } from "@/lib/store/queries/versions";
import { type Stored, stored } from "@/lib/store/stored/stored";

const MOST_RELEASES = 30;

type Lack = Stored<"draftGap">["lacks"][number];
type Step = { number: number; workflow: Graph };

/** The releases after the first of `steps` that publishing the draft would undo. */
function releasesLacked(steps: Step[], draft: Graph): Lack[] {
  const [base, live] = [steps[0], steps.at(-1)];
  if (!base || !live) return [];
  const each = steps.slice(1).map(({ number, workflow }, at) => {
    const lackedBy = (other: Graph): string[] => placesLacking((steps[at] ?? base).workflow, workflow, other);
    const places = lackedBy(draft);
    const later = places.length > 0 ? steps.slice(at + 2) : [];
    return { version: number, places, overtaken: later.flatMap((step) => lackedBy(step.workflow)) };
  });
  const where = (counts: (place: string, overtaken: string[]) => boolean): Lack[] =>
    each
      .map(({ version, places, overtaken }) => ({
        version,
        places: places.filter((place) => counts(place, overtaken)),
      }))
      .filter(({ places }) => places.length > 0);
  const standing = where((place, overtaken) => !overtaken.includes(place));
  if (standing.length > 0) return standing;
  // A later release may have undone only a part of what one did in a place.
  const inAll = placesLacking(base.workflow, live.workflow, draft);
  return where((place) => inAll.includes(place));
}

/** The releases since Dograh last published a draft, or since a person dismissed the warning, with the version before them. */
async function releasesSince(db: Queries, agentId: string, dismissedIn: number | null): Promise<Step[]> {
  const { _max } = await db.version.aggregate({ where: { agentId, release: null }, _max: { number: true } });
  const number = { gte: Math.max(_max.number ?? 0, dismissedIn ?? 0) };
  const rows = await db.version.findMany({
    where: { agentId, number },
    orderBy: { number: "desc" },
    take: MOST_RELEASES + 1,
  });
  return rows.reverse().map(({ number, definition }) => ({ number, workflow: stored("workflow", definition) }));
}

/**
 * Notes whether a person has a draft, and which releases it lacks. Call it once the versions are on record. Any draft
 * may lack one, since an editor that was left open saves what it loaded.
 */
export async function noteDraft(db: Queries, agentId: string, { live, draft }: Versions): Promise<void> {
  const link = await db.dograhLink.findUnique({ where: { agentId } });
  if (!link) return;
  const theirs = holds(draft, live) ? undefined : draft;
  const hasDraft = theirs !== undefined;
  if (hasDraft !== link.hasDraft) await db.dograhLink.updateMany({ where: { agentId }, data: { hasDraft } });
  if (!theirs && link.draftGap === null) return;
  const steps = await releasesSince(db, agentId, link.draftBase);
  // What was read before the newest release says nothing of the draft after it.
  if (steps.some(({ number }) => number > live.version_number)) return;
  const lacks = theirs ? releasesLacked(steps, redactDefinition(theirs.workflow_json)) : [];
  const draftGap = theirs && lacks.length > 0 ? JSON.stringify({ draft: theirs.version_number, lacks }) : null;
  if (draftGap !== link.draftGap)
    await db.dograhLink.updateMany({ where: { agentId, draftBase: link.draftBase }, data: { draftGap } });
}

/** A person knows what the draft lacks, up to the version that they saw live. */
export function dismissDraftGap(
  db: Database,
  { agentId, seenLive }: { agentId: string; seenLive: number },
  by: string,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { number, agentName } = await liveVersion(tx, agentId);
    if (number !== seenLive) throw new Refusal(`v${number} went live meanwhile. Look again first.`);
    const where = { agentId, draftGap: { not: null } };
    const { count } = await tx.dograhLink.updateMany({ where, data: { draftGap: null, draftBase: number } });
    const summary = `${agentName}: dismissed the warning that publishing Dograh's draft would undo a release.`;
    if (count > 0) await audit(tx, { kind: "dismissal", agentId, by, summary, path: `/agents/${agentId}/versions` });
  });
}
