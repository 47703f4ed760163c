import type { Operator } from "@/lib/engine/workflow/patch";
import { OPERATOR_TITLES } from "@/lib/engine/workflow/patch";
import type { Queries } from "@/lib/store/database";
import type { Fix, Version } from "@/lib/store/queries/versions";
/** A patch that a version promoted, or undid. `alsoMends` are the titles of the other failures that it resolved. */
export type VersionFix = {
  candidateId: string;
  title: string;
  href: string;
  failureTitle: string;
  alsoMends: string[];
  /** The live version holds it. */
  isLive: boolean;
  /** The version that dropped it, until it is live again. */
  undoneIn: number | null;
};

/** Reads once what is to be said of these fixes, and gives the function that describes any of them, a patch at a time. */
export async function fixDescriber(db: Queries, all: Fix[], live: Version): Promise<(fixes: Fix[]) => VersionFix[]> {
  const candidates = await db.candidate.findMany({
    where: { id: { in: all.map(({ candidateId }) => candidateId) } },
    select: { id: true, operator: true, undoneIn: true, generation: { select: { repairId: true } } },
  });
  const failures = await db.failure.findMany({
    where: { id: { in: all.map(({ failureId }) => failureId) } },
    select: { id: true, title: true },
  });
  const titleOf = ({ failureId }: Fix): string => failures.find(({ id }) => id === failureId)?.title ?? "";
  return (fixes) =>
    fixes.flatMap((fix) => {
      const { candidateId, failureId, incidental } = fix;
      const row = candidates.find(({ id }) => id === candidateId);
      if (!row || incidental) return [];
      return {
        candidateId,
        title: OPERATOR_TITLES[row.operator as Operator],
        href: `/failures/${failureId}?repair=${row.generation.repairId}`,
        failureTitle: titleOf(fix),
        alsoMends: fixes.filter((each) => each.candidateId === candidateId && each.incidental).map(titleOf),
        isLive: live.fixes.some((each) => each.candidateId === candidateId),
        undoneIn: row.undoneIn,
      };
    });
}
