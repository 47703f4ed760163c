import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { failureStates, INBOX_ORDER, repairedOnLive } from "@/lib/store/queries/failure-statuses";
import { OPEN_FAILURE, UNRESOLVED } from "@/lib/store/queries/failures";
import { ACTIVE } from "@/lib/store/queue/jobs";
import { stored } from "@/lib/store/stored/stored";
import type { InboxFilter } from "./wording";

type Where = Prisma.FailureWhereInput;

const RESOLVED = { resolvedIn: { not: null }, regressed: false };

/** The filters that the database can answer by itself. A regression stays one while it is being repaired. */
const PLAIN: Partial<Record<InboxFilter, Where>> = {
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
    const { caller, said, truth, rule } = stored("failureExample", example);
    const text = [title, agent.name, caller, said, truth, rule].join("\n").toLowerCase();
    return words.every((word) => text.includes(word)) ? id : [];
  });
}

/** The ids of the failures within `scope` that pass a filter and a search, in the inbox's order. */
export async function findFailureIds(db: Queries, scope: Where, show: InboxFilter, search = ""): Promise<string[]> {
  const plain = PLAIN[show];
  const where = { AND: plain ? [scope, plain] : [scope, OPEN_FAILURE, NEEDED[show] ?? (await repairedOnLive(db))] };
  if (plain && search) return matching(db, where, search);
  if (plain)
    return (await db.failure.findMany({ where, orderBy: INBOX_ORDER, select: { id: true } })).map(({ id }) => id);
  const withStatus = (await failureStates(db, where)).flatMap(({ id, status }) => (status === show ? id : []));
  const found = search && new Set(await matching(db, where, search));
  return found ? withStatus.filter((id) => found.has(id)) : withStatus;
}
