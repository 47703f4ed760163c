import type { InboxFilter } from "@/lib/inbox/filters";
import type { Queries } from "./database";
import { failureStates, INBOX_ORDER, repairedOnLive } from "./failure-statuses";
import { OPEN_FAILURE, UNRESOLVED } from "./failures";
import type { FailureExample } from "./file-failures";
import type { Prisma } from "./generated/client";
import { ACTIVE } from "./jobs";
import { fromJson } from "./json";

type Where = Prisma.FailureWhereInput;

const RESOLVED = { resolvedIn: { not: null }, regressed: false };

/** The filters that the database can answer by itself. A regression stays one while it is being repaired. */
const STORED: Partial<Record<InboxFilter, Where>> = {
  open: OPEN_FAILURE,
  regressed: { ...OPEN_FAILURE, regressed: true },
  resolved: RESOLVED,
  dismissed: { callCount: { gt: 0 }, dismissedAt: { not: null }, ...UNRESOLVED },
  all: { OR: [{ callCount: { gt: 0 } }, RESOLVED] },
};

/** For the others, what an open failure needs in order to have that status. */
const NEEDED: Partial<Record<InboxFilter, Where>> = {
  new: { repairs: { none: {} } },
  repairing: { repairs: { some: { job: ACTIVE } } },
  fix_source: { key: { startsWith: "source/" } },
  outdated: { repairs: { some: {} } },
};

/** Compared here, since the two databases disagree on letter case. */
async function matching(db: Queries, where: Where, search: string): Promise<string[]> {
  const words = search.toLowerCase().split(/\s+/);
  const select = { id: true, title: true, example: true, agent: { select: { name: true } } };
  const failures = await db.failure.findMany({ where, orderBy: INBOX_ORDER, select });
  return failures.flatMap(({ id, title, example, agent }) => {
    const { caller, said, truth, rule } = fromJson<FailureExample>(example);
    const text = [title, agent.name, caller, said, truth, rule].join("\n").toLowerCase();
    return words.every((word) => text.includes(word)) ? id : [];
  });
}

/** The ids of the failures within `scope` that pass a filter and a search, in the inbox's order. */
export async function findFailureIds(db: Queries, scope: Where, show: InboxFilter, search = ""): Promise<string[]> {
  const stored = STORED[show];
  const where = { AND: stored ? [scope, stored] : [scope, OPEN_FAILURE, NEEDED[show] ?? (await repairedOnLive(db))] };
  const found = search
    ? await matching(db, where, search)
    : (await db.failure.findMany({ where, orderBy: INBOX_ORDER, select: { id: true } })).map(({ id }) => id);
  if (stored) return found;
  const withStatus = new Set((await failureStates(db, where)).flatMap(({ id, status }) => (status === show ? id : [])));
  return found.filter((id) => withStatus.has(id));
}
