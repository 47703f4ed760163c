import type { Queries } from "@/lib/store/database";
import { type Fix, findVersion, fixesMissingFrom } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";

type Named = { id: string; title: string };

/** `adds` and `removes` are the failures whose fixes the release added and removed. */
export type LackedRelease = { version: number; previous: number; places: string[]; adds: Named[]; removes: Named[] };
export type DraftGapView = { draft: number; lacks: LackedRelease[] };

export async function draftGapView(db: Queries, agentId: string, json: string | null): Promise<DraftGapView | null> {
  const gap = stored("draftGap", json);
  if (!gap) return null;
  const failuresOf = (fixes: Fix[]): Promise<Named[]> =>
    db.failure.findMany({
      where: { id: { in: fixes.map(({ failureId }) => failureId) } },
      select: { id: true, title: true },
      orderBy: { title: "asc" },
    });
  const lacks: LackedRelease[] = [];
  for (const { version, places } of gap.lacks) {
    const after = await findVersion(db, { agentId, number: version });
    const before = await findVersion(db, { agentId, number: { lt: version } });
    if (!before || !after) continue;
    const adds = await failuresOf(fixesMissingFrom(before.fixes, after.fixes));
    const removes = await failuresOf(fixesMissingFrom(after.fixes, before.fixes));
    lacks.push({ version, previous: before.number, places, adds, removes });
  }
  return { draft: gap.draft, lacks };
}
