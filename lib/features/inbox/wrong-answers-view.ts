import { z } from "zod";
import { PAGE_SIZE, type Paging, pageOf } from "@/lib/features/shared/paging";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { type FailedTurn, failedTurns } from "@/lib/store/queries/file-failures";
import { seriousIn } from "@/lib/store/queries/wrong-answers";

export type AnswerRef = { callId: number; turn: number };

/** How an address names one wrong answer. */
export const keyOf = ({ callId, turn }: AnswerRef): string => `${callId}-${turn + 1}`;

export const answerParam = z
  .string()
  .regex(/^\d{1,9}-\d{1,9}$/)
  .transform((key): AnswerRef => ({ callId: Number.parseInt(key, 10), turn: Number(key.split("-")[1]) - 1 }))
  .optional()
  .catch(undefined);

export type AnswerRow = {
  key: string;
  caller: string | null;
  faults: { said: string; truth: string | null; source: string | null }[];
};

/** `place` counts from 1. It and the neighbours are those of the answer asked for. */
export type WrongAnswersView = {
  rows: AnswerRow[];
  paging: Paging;
  place: number;
  previous: string | null;
  next: string | null;
};

const LONGEST_TEXT = 200;

function rowOf(failed: FailedTurn): AnswerRow {
  const { caller = null, reply = "" } = failed.call.turns[failed.turn] ?? {};
  return {
    key: keyOf(failed),
    caller: caller?.slice(0, LONGEST_TEXT) ?? null,
    faults: seriousIn(failed.verdict).map(({ span, truth, citation }) => ({
      said: (span?.text ?? reply).slice(0, LONGEST_TEXT),
      truth,
      source:
        citation &&
        (citation.source === "rule" ? citation.text : [citation.name, citation.place].filter(Boolean).join(", ")),
    })),
  };
}

/** Without a page, the one that holds the answer. */
export async function wrongAnswersView(
  db: Queries,
  {
    failureId,
    answer: { callId, turn } = { callId: 0, turn: 0 },
    page,
  }: { failureId: string; answer?: AnswerRef; page?: number },
): Promise<WrongAnswersView> {
  const beyond = (side: "lt" | "gt"): Prisma.VerdictWhereInput => ({
    failureId,
    callId: { [`${side}e`]: callId },
    OR: [{ callId: { [side]: callId } }, { turn: { [side]: turn } }],
  });
  async function neighbour(side: "lt" | "gt", order: Prisma.SortOrder): Promise<string | null> {
    const select = { callId: true, turn: true };
    const found = await db.verdict.findFirst({
      where: beyond(side),
      orderBy: [{ callId: order }, { turn: order }],
      select,
    });
    return found && keyOf(found);
  }
  const place = (await db.verdict.count({ where: beyond("lt") })) + 1;
  const { paging, window } = pageOf(
    page ?? Math.ceil(place / PAGE_SIZE),
    await db.verdict.count({ where: { failureId } }),
  );
  return {
    rows: (await failedTurns(db, { failureId }, window)).map(rowOf),
    paging,
    place,
    previous: await neighbour("lt", "desc"),
    next: await neighbour("gt", "asc"),
  };
}
