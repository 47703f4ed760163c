import { required } from "@/lib/base/invariant";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import type { Stored } from "@/lib/store/stored/stored";
import { stored } from "@/lib/store/stored/stored";
import { redescribeFailure } from "./file-failures";
import { promoting, withCompanions } from "./promotions";
import { selectAmong } from "./select-among";

export type Fix = Stored<"fixes">[number];

export type Version = {
  id: string;
  agentId: string;
  agentName: string;
  number: number;
  hash: string;
  workflow: Workflow;
  fixes: Fix[];
  release: {
    candidateId: string | null;
    companions: string[];
    restores: number | null;
    editId: string | null;
    replacedFor: string | null;
  } | null;
};

export async function findVersion(db: Queries, where: Prisma.VersionWhereInput): Promise<Version | null> {
  const row = await db.version.findFirst({
    where,
    orderBy: { number: "desc" },
    include: { release: { include: { companions: true } }, agent: { select: { name: true } } },
  });
  if (!row) return null;
  const { definition, fixes, agent, release, ...rest } = row;
  return {
    ...rest,
    release: withCompanions(release),
    agentName: agent.name,
    workflow: stored("workflow", definition),
    fixes: stored("fixes", fixes),
  };
}

export async function liveVersion(db: Queries, agentId: string): Promise<Version> {
  return required(await findVersion(db, { agentId }), "the live version");
}

export async function versionById(db: Queries, id: string): Promise<Version> {
  return required(await findVersion(db, { id }), "the version");
}

/** The version that a call ran on. For a test of a draft, that is the draft in its version's place. */
export async function versionOfCall(
  db: Queries,
  { versionId, draftId }: { versionId: string; draftId: string | null },
): Promise<Version> {
  const version = await versionById(db, versionId);
  if (draftId === null) return version;
  const { id, number, hash, definition } = await db.draft.findUniqueOrThrow({ where: { id: draftId } });
  return { ...version, id, number, hash, workflow: stored("workflow", definition), fixes: [], release: null };
}

export type NewVersion = Pick<Version, "agentId" | "number" | "hash" | "workflow" | "fixes"> & {
  dograhId?: number;
  createdAt?: Date;
};

export async function addVersion(db: Queries, { workflow, fixes, ...row }: NewVersion): Promise<string> {
  const data = { ...row, definition: JSON.stringify(workflow), fixes: JSON.stringify(fixes) };
  return (await db.version.create({ data, select: { id: true } })).id;
}

/** The fixes that their failures stood resolved by, of those that are `held` and not among `fixes`. */
export function fixesLost(held: Fix[], fixes: Fix[]): Fix[] {
  return notAmong(fixes, held).filter((fix) => fix === latestFor(held, fix.failureId));
}

const latestFor = (fixes: Fix[], id: string): Fix | undefined => fixes.findLast(({ failureId }) => failureId === id);

function notAmong(held: Fix[], fixes: Fix[]): Fix[] {
  const keyOf = ({ candidateId, failureId }: Fix): string => `${candidateId} ${failureId}`;
  const keys = new Set(held.map(keyOf));
  return fixes.filter((fix) => !keys.has(keyOf(fix)));
}

/** Resolves the failures whose fixes the new live version gains, and reopens those whose fixes it loses. */
export async function moveFixes(db: Queries, held: Fix[], next: Pick<Version, "number" | "fixes">): Promise<void> {
  const mark = (fixes: Fix[], resolvedIn: number | null): Promise<unknown> =>
    db.failure.updateMany({
      where: { id: { in: fixes.map((fix) => fix.failureId) } },
      data: { resolvedIn, regressed: false, returnedIn: null, undoneIn: null },
    });
  for (const fix of fixesLost(held, next.fixes)) {
    // An earlier fix may be left, which as a rule had not held.
    const left = latestFor(next.fixes, fix.failureId);
    const promotion = left && (await findVersion(db, { release: promoting(left.candidateId) }));
    await mark([fix], promotion?.number ?? null);
    await redescribeFailure(db, fix.failureId);
  }
  await mark(notAmong(held, next.fixes), next.number);
}

/** A connected version's hash is that of its workflow, a colon, and that of its settings. A release keeps the settings. */
export function sameWorkflow(one: { hash: string }, other: { hash: string }): boolean {
  return one.hash.split(":")[0] === other.hash.split(":")[0];
}

export function fixesMissingFrom(held: Fix[], fixes: Fix[]): Fix[] {
  const ids = new Set(held.map(({ candidateId }) => candidateId));
  return fixes.filter(({ candidateId }) => !ids.has(candidateId));
}

type Live = { number: number; hash: string };

/** The live version of each agent, without its definition. */
export async function liveVersions(db: Queries, agentIds: string[]): Promise<Map<string, Live>> {
  const rows = await selectAmong<Live & { agentId: string }>(
    db,
    agentIds,
    (list) => `SELECT v."agentId", v.number, v.hash FROM "Agent" a JOIN "Version" v ON v."agentId" = a.id
      WHERE a.id IN (${list}) AND v.number = (SELECT max(number) FROM "Version" WHERE "agentId" = a.id)`,
  );
  return new Map(rows.map(({ agentId, number, hash }) => [agentId, { number: Number(number), hash }]));
}
