import { required } from "@/lib/input/invariant";
import type { Workflow } from "@/lib/workflow/schema";
import type { Queries } from "./database";
import { redescribeFailure } from "./file-failures";
import type { Prisma } from "./generated/client";
import { fromJson, hashOf } from "./json";

export type Fix = { candidateId: string; failureId: string };

export type Version = {
  id: string;
  agentId: string;
  agentName: string;
  number: number;
  hash: string;
  workflow: Workflow;
  fixes: Fix[];
  release: { candidateId: string | null; restores: number | null } | null;
};

export async function findVersion(db: Queries, where: Prisma.VersionWhereInput): Promise<Version | null> {
  const row = await db.version.findFirst({
    where,
    orderBy: { number: "desc" },
    include: { release: true, agent: { select: { name: true } } },
  });
  if (!row) return null;
  const { definition, fixes, agent, ...rest } = row;
  return { ...rest, agentName: agent.name, workflow: fromJson(definition), fixes: fromJson(fixes) };
}

export async function liveVersion(db: Queries, agentId: string): Promise<Version> {
  return required(await findVersion(db, { agentId }), "the live version");
}

export async function versionById(db: Queries, id: string): Promise<Version> {
  return required(await findVersion(db, { id }), "the version");
}

/** Makes `next` live, resolves the failures whose fixes it gains and reopens those whose fixes it loses. */
export async function addRelease(
  db: Queries,
  live: Version,
  next: Pick<Version, "workflow" | "fixes">,
  release: { by: string } & ({ candidateId: string; reproduced: boolean } | { restores: number }),
): Promise<number> {
  const number = live.number + 1;
  await db.version.create({
    data: {
      agentId: live.agentId,
      number,
      definition: JSON.stringify(next.workflow),
      hash: hashOf(next.workflow),
      fixes: JSON.stringify(next.fixes),
      release: { create: release },
    },
  });
  const mark = (fixes: Fix[], resolvedIn: number | null): Promise<unknown> =>
    db.failure.updateMany({
      where: { id: { in: fixes.map((fix) => fix.failureId) } },
      data: { resolvedIn, regressed: false },
    });
  const lost = fixesMissingFrom(next.fixes, live.fixes);
  await mark(lost, null);
  for (const { failureId } of lost) await redescribeFailure(db, failureId);
  await mark(fixesMissingFrom(live.fixes, next.fixes), number);
  return number;
}

export function fixesMissingFrom(held: Fix[], fixes: Fix[]): Fix[] {
  return fixes.filter((fix) => !held.some(({ candidateId }) => candidateId === fix.candidateId));
}
