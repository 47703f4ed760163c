import type { Person } from "@/lib/base/permissions";
import { can } from "@/lib/base/permissions";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import type { AuditEntry, AuditKind } from "@/lib/store/queries/audit";
import { markedName } from "@/lib/store/queries/examples";
import { agentsOf } from "@/lib/store/queries/subjects";
import { stored } from "@/lib/store/stored/stored";

export type AuditRow = {
  id: number;
  at: string;
  kind: AuditKind;
  agent: string | null;
  by: string;
  summary: string;
  why: string;
  path: string | null;
  evidence: NonNullable<AuditEntry["evidence"]>;
};

export type AuditView = {
  events: AuditRow[];
  agents: { id: string; name: string }[];
  paging: Paging;
  hasExamples: boolean;
};

const FOR_ADMINS: AuditKind[] = ["access", "settings", "connection"];

/** Entries about people, settings and agents that are gone are for those who administer everything. */
export async function auditView(
  db: Queries,
  { agentId, kind, page }: { agentId?: string; kind?: AuditKind; page: number },
  { person }: { person: Person },
): Promise<AuditView> {
  const named = await db.agent.findMany({
    where: agentsOf(person),
    select: { id: true, name: true, recordedWith: true },
    orderBy: { name: "asc" },
  });
  const agents = named.map((agent) => ({ id: agent.id, name: markedName(agent) }));
  const theirs: Prisma.AuditEventWhereInput = can(person, "administer", "everything")
    ? {}
    : { agentId: { in: agents.map(({ id }) => id) }, kind: { notIn: FOR_ADMINS } };
  const where = { AND: [theirs, { agentId, kind }] };
  const { paging, window } = pageOf(page, await db.auditEvent.count({ where }));
  const rows = await db.auditEvent.findMany({ where, orderBy: [{ at: "desc" }, { id: "desc" }], ...window });
  const events = rows.map(({ at, kind, agentId, evidence, path, ...row }): AuditRow => {
    const agent = agents.find(({ id }) => id === agentId)?.name ?? null;
    const isGone = agentId !== null && agent === null;
    return {
      ...row,
      at: at.toISOString(),
      kind: kind as AuditKind,
      agent,
      path: isGone ? null : path,
      evidence: stored("evidence", evidence),
    };
  });
  const hasExamples = named.some(({ id, recordedWith }) => recordedWith && rows.some((row) => row.agentId === id));
  return { events, agents, paging, hasExamples };
}
