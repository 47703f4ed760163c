import { OPERATOR_TITLES, type Operator } from "@/lib/workflow/patch";
import type { Queries } from "../database";

export type VersionRow = {
  number: number;
  createdAt: string;
  by: string | null;
  restores: number | null;
  promoted: { title: string; failureId: string; failureTitle: string; reproduced: boolean } | null;
  equalsLive: boolean;
};

/** Newest first, so the first is live. */
export async function versionRows(db: Queries, agentId: string): Promise<VersionRow[]> {
  const repair = { select: { failure: { select: { id: true, title: true } } } };
  const candidate = { select: { operator: true, generation: { select: { repair } } } };
  const versions = await db.version.findMany({
    where: { agentId },
    orderBy: { number: "desc" },
    select: {
      number: true,
      hash: true,
      createdAt: true,
      release: { select: { by: true, restores: true, reproduced: true, candidate } },
    },
  });
  return versions.map(({ number, hash, createdAt, release }) => ({
    number,
    createdAt: createdAt.toISOString(),
    by: release?.by ?? null,
    restores: release?.restores ?? null,
    promoted: release?.candidate?.generation.repair.failure
      ? {
          title: OPERATOR_TITLES[release.candidate.operator as Operator],
          failureId: release.candidate.generation.repair.failure.id,
          failureTitle: release.candidate.generation.repair.failure.title,
          reproduced: release.reproduced,
        }
      : null,
    equalsLive: hash === versions[0]?.hash,
  }));
}
