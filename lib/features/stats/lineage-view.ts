import { letterOf } from "@/lib/base/wording";
import { OPERATOR_TITLES, type Operator } from "@/lib/engine/workflow/patch";
import { patchPage } from "@/lib/features/repair/repair-links";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import type { Fix } from "@/lib/store/queries/versions";
import { isActive } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import type { Fate } from "./fates";
import { APPEARANCE } from "./history";
import { proposalsOf } from "./proposals";

export type Offspring = {
  title: string;
  href: string;
  fate: Fate | "replaced";
  reason: string | null;
  fromMemory: boolean;
  edited: boolean;
  /** The version that its promotion made. */
  became: number | null;
};

export type Branch = {
  id: string;
  base: number;
  title: string;
  href: string;
  startedAt: string;
  running: boolean;
  automatic: boolean;
  rounds: { number: number; candidates: Offspring[] }[];
};

export type LineageView = { agentId: string; live: number; rows: Branch[]; paging: Paging };

const NUMBER = { select: { version: { select: { number: true } } } } as const;

const CANDIDATES = {
  ...APPEARANCE,
  include: {
    ...APPEARANCE.include,
    replacedBy: { select: { id: true } },
    releases: NUMBER,
    companionOf: { select: { release: NUMBER } },
  },
} satisfies Prisma.CandidateFindManyArgs;

function offspringOf(row: Prisma.CandidateGetPayload<typeof CANDIDATES>, live: Fix[]): Offspring {
  const [own] = proposalsOf([{ ...row, at: 0 }]);
  const releases = [...row.releases, ...row.companionOf.map(({ release }) => release)];
  const became = releases.length > 0 ? Math.max(...releases.map(({ version }) => version.number)) : null;
  const released = live.some(({ candidateId }) => candidateId === row.id) ? "live" : became !== null && "removed";
  const stands = released !== "live" && own?.reason ? own.fate : released;
  const fate = stands || (row.replacedBy ? "replaced" : (own?.fate ?? "undecided"));
  return {
    title: `${letterOf(row.position)} · ${OPERATOR_TITLES[row.operator as Operator]}`,
    href: patchPage(row.id),
    fate,
    reason: fate === own?.fate ? own.reason : null,
    fromMemory: row.fromMemory,
    edited: row.editedBy !== null,
    became,
  };
}

/** An agent's repairs, newest first, each with the version that it grew from and what came of every candidate. */
export async function lineageView(
  db: Queries,
  { id, page }: { id: string; page: number },
): Promise<LineageView | null> {
  const live = await db.version.findFirst({
    where: { agentId: id },
    orderBy: { number: "desc" },
    select: { number: true, fixes: true },
  });
  if (!live) return null;
  const fixes = stored("fixes", live.fixes);
  const where = { failure: { agentId: id } };
  const { paging, window } = pageOf(page, await db.repair.count({ where }));
  const repairs = await db.repair.findMany({
    ...window,
    where,
    orderBy: [{ createdAt: "desc" }, { id: "asc" }],
    include: {
      failure: { select: { title: true } },
      job: { select: { status: true } },
      baseVersion: { select: { number: true } },
      generations: { orderBy: { number: "asc" }, select: { number: true, candidates: CANDIDATES } },
    },
  });
  const rows = repairs.map(
    ({ id: repairId, failureId, failure, ...repair }): Branch => ({
      id: repairId,
      base: repair.baseVersion.number,
      title: failure?.title ?? "",
      href: `/failures/${failureId}?repair=${repairId}`,
      startedAt: repair.createdAt.toISOString(),
      running: isActive(repair.job),
      automatic: repair.automatic,
      rounds: repair.generations.map(({ number, candidates }) => ({
        number,
        candidates: candidates.map((row) => offspringOf(row, fixes)),
      })),
    }),
  );
  return { agentId: id, live: live.number, rows, paging };
}
