import { plain as plainText } from "@/lib/engine/calls/search-words";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { failureStates, INBOX_ORDER, repairedOnLive } from "@/lib/store/queries/failure-statuses";
import { OPEN_FAILURE, UNRESOLVED } from "@/lib/store/queries/failures";
import { exampleOf, failedTurns } from "@/lib/store/queries/file-failures";
import { ACTIVE } from "@/lib/store/queue/jobs";
import type { FailureRow } from "./failure-rows";
import type { InboxFilter } from "./wording";
import { keyOf } from "./wrong-answers-view";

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
  returned: { returnedIn: { not: null } },
  undone: { undoneIn: { not: null } },
  outdated: { repairs: { some: {} } },
};

const MOST_WORDS = 8;

const wordsOf = (search: string): string[] => plainText(search).split(" ").slice(0, MOST_WORDS);
const headOf = (title: string, agentName: string): string => plainText(`${title} ${agentName}`);

/** Each word must be in the title, the agent's name or one of the wrong answers. */
async function matching(db: Queries, where: Where, search: string): Promise<string[]> {
  const select = { id: true, title: true, agent: { select: { name: true } } };
  let failures = await db.failure.findMany({ where, orderBy: INBOX_ORDER, select });
  for (const word of wordsOf(search)) {
    const answers = await db.verdict.groupBy({
      by: ["failureId"],
      where: { failureId: { gt: "" }, words: { contains: word } },
    });
    const saidIn = new Set(answers.map(({ failureId }) => failureId));
    failures = failures.filter(
      ({ id, title, agent }) => word && (saidIn.has(id) || headOf(title, agent.name).includes(word)),
    );
  }
  return failures.map(({ id }) => id);
}

/** The row with the wrong answer that the search found as its example. */
export async function withFoundAnswer(db: Queries, row: FailureRow, search: string): Promise<FailureRow> {
  const words = wordsOf(search).filter((word) => !headOf(row.title, row.agentName).includes(word));
  if (words.length === 0) return row;
  const AND = words.map((word) => ({ words: { contains: word } }));
  const [found] = await failedTurns(db, { failureId: row.id, AND }, { take: 1 });
  return found ? { ...row, example: exampleOf(found), href: `${row.href}?answer=${keyOf(found)}` } : row;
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
