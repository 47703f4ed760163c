import { can, type Person } from "@/lib/base/permissions";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";

/** The names under which a request can point at something of an agent's. */
const AGENT_OF = {
  agentId: (id) => ({ id: String(id) }),
  failureId: (id) => ({ failures: { some: { id: String(id) } } }),
  repairId: (id) => ({ versions: { some: { repairs: { some: { id: String(id) } } } } }),
  candidateId: (id) => ({
    versions: { some: { repairs: { some: { generations: { some: { candidates: { some: { id: String(id) } } } } } } } },
  }),
  callId: (id) => ({ calls: { some: { id: Number(id) } } }),
  jobId: (id) => ({ jobs: { some: { id: String(id) } } }),
  testRunId: (id) => ({ jobs: { some: { id: String(id) } } }),
} satisfies Record<string, (id: unknown) => Prisma.AgentWhereInput>;

export type SubjectKey = keyof typeof AGENT_OF;

/** The agent behind each id that the input names, or null for an id that names nothing. */
export function agentsNamedIn(db: Queries, input: unknown): Promise<({ client: string | null } | null)[]> {
  const fields: Record<string, unknown> = { ...Object(input) };
  const named = Object.entries(AGENT_OF).filter(([key]) => fields[key] !== undefined && fields[key] !== null);
  return Promise.all(
    named.map(([key, where]) => db.agent.findFirst({ where: where(fields[key]), select: { client: true } })),
  );
}

/** The agents that a list may show this person. */
export function agentsOf({ client }: Person): Prisma.AgentWhereInput {
  return client === null ? {} : { client };
}

/** The API tokens that this person may see and revoke. */
export function tokensOf(person: Person): Prisma.ApiTokenWhereInput {
  return can(person, "invite", "everything") ? {} : { userId: person.id };
}
