import type { Prisma } from "@/lib/store/generated/client";
import type { Stored } from "@/lib/store/stored/stored";

type Fix = Stored<"fixes">[number];

/** A promotion names one patch, and has as companions any others that went live with it. */
type Promoted = { candidateId?: string | null; companions?: string[] };

export function patchesOf(release: Promoted | null | undefined): string[] {
  return release?.candidateId ? [release.candidateId, ...(release.companions ?? [])] : [];
}

/** What a version's own promotion added to the fixes that it holds. */
export function promotedFixes({ fixes, release }: { fixes: Fix[]; release: Promoted | null | undefined }): Fix[] {
  const patches = patchesOf(release);
  return fixes.filter(({ candidateId }) => patches.includes(candidateId));
}

/** The releases that put a patch live. */
export function promoting(candidateId: string): Prisma.ReleaseWhereInput {
  return { OR: [{ candidateId }, { companions: { some: { candidateId } } }] };
}

/** The patches that such a release put live. */
export function promotedBy(release: Prisma.ReleaseWhereInput = {}): Prisma.CandidateWhereInput {
  return { OR: [{ releases: { some: release } }, { companionOf: { some: { release } } }] };
}

/** Reads the rows of `include: { companions: true }` as ids. */
export function withCompanions<Row extends { companions: { candidateId: string }[] }>(
  release: Row | null,
): (Omit<Row, "companions"> & { companions: string[] }) | null {
  return release && { ...release, companions: release.companions.map(({ candidateId }) => candidateId) };
}
