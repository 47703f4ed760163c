import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { CALLS_COMPARED, countsOf, watchState } from "./watch-state";
import type { WatchView } from "./watch-view";

type Numbered = { agentId: string; number: number };

/** A call that waits for a check, was inconclusive or held nothing to check is neither right nor wrong. */
const COUNTED = { simulated: false, due: 0, status: { in: ["wrong", "correct"] } } satisfies Prisma.CallWhereInput;

export function versionBefore(db: Queries, { agentId, number }: Numbered): Promise<{ number: number; hash: string }> {
  return db.version.findFirstOrThrow({
    where: { agentId, number: { lt: number } },
    orderBy: { number: "desc" },
    select: { number: true, hash: true },
  });
}

/** Compares a promoted version's first calls with the last calls on the content that it replaced. */
export async function measure(
  db: Queries,
  version: Numbered & { id: string },
  failureId: string | null,
): Promise<Omit<WatchView, "problem">> {
  const { id, agentId, number } = version;
  const wrongsOn = async (versionIds: string[], order: Prisma.SortOrder): Promise<boolean[]> => {
    const calls = await db.call.findMany({
      where: { versionId: { in: versionIds }, ...COUNTED },
      orderBy: [{ startedAt: order }, { id: order }],
      take: CALLS_COMPARED,
      select: { status: true },
    });
    return calls.map(({ status }) => status === "wrong");
  };
  const { hash } = await versionBefore(db, version);
  const alike = await db.version.findMany({ where: { agentId, hash, number: { lt: number } }, select: { id: true } });
  const before = countsOf(
    await wrongsOn(
      alike.map((each) => each.id),
      "desc",
    ),
  );
  const wrongs = await wrongsOn([id], "asc");
  const again = failureId
    ? await db.verdict.groupBy({ by: ["callId"], where: { failureId, call: { versionId: id, ...COUNTED } } })
    : [];
  return {
    state: watchState(before, wrongs, again.length),
    ...countsOf(wrongs),
    callsBefore: before.calls,
    wrongBefore: before.wrong,
    recurred: again.length,
  };
}
