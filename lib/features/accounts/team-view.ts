import type { Access, Person } from "@/lib/base/permissions";
import type { Database } from "@/lib/store/database";
import { agentsOf, tokensOf } from "@/lib/store/queries/subjects";
import { ownerHasPassword } from "./owner";

export type PersonRow = Person & { email: string; hasJoined: boolean };
export type AgentRow = { id: string; name: string; client: string | null };
export type TokenRow = Access & {
  id: string;
  name: string;
  ending: string;
  maker: string;
  createdAt: string;
  lastUsedAt: string | null;
};

export type PeopleView = { people: PersonRow[]; agents: AgentRow[]; clients: string[]; ownerHasPassword: boolean };
export type TokensView = { tokens: TokenRow[]; clients: string[] };
export type AccountView = { email: string; hasPassword: boolean };

const clientsIn = (rows: { client: string | null }[]): string[] =>
  [...new Set(rows.flatMap(({ client }) => client ?? []))].sort((one, other) => one.localeCompare(other));

export async function peopleView(db: Database): Promise<PeopleView> {
  const users = await db.user.findMany({
    select: { id: true, name: true, email: true, role: true, client: true, accounts: { select: { id: true } } },
    orderBy: { createdAt: "asc" },
  });
  const agents = await db.agent.findMany({
    select: { id: true, name: true, client: true },
    orderBy: [{ name: "asc" }, { id: "asc" }],
  });
  return {
    people: users.map(({ accounts, ...user }) => ({ ...user, hasJoined: accounts.length > 0 })),
    agents,
    clients: clientsIn([...agents, ...users]),
    ownerHasPassword: await ownerHasPassword(db),
  };
}

export async function tokensView(db: Database, person: Person): Promise<TokensView> {
  const tokens = await db.apiToken.findMany({
    where: tokensOf(person),
    omit: { digest: true, userId: true },
    include: { user: { select: { name: true } } },
    orderBy: { createdAt: "desc" },
  });
  return {
    tokens: tokens.map(({ user, createdAt, lastUsedAt, ...token }) => ({
      ...token,
      maker: user.name,
      createdAt: createdAt.toISOString(),
      lastUsedAt: lastUsedAt?.toISOString() ?? null,
    })),
    clients: clientsIn([person, ...(await db.agent.findMany({ where: agentsOf(person), select: { client: true } }))]),
  };
}

export async function accountView(db: Database, { id }: Person): Promise<AccountView | null> {
  const user = await db.user.findUnique({ where: { id }, select: { email: true, accounts: { select: { id: true } } } });
  return user && { email: user.email, hasPassword: user.accounts.length > 0 };
}
