import { letterOf } from "@/lib/base/wording";
import { nodeNamesOf } from "@/lib/engine/workflow/graph";
import { OPERATOR_TITLES, type Operator } from "@/lib/engine/workflow/patch";
import { type JobView, jobView } from "@/lib/features/shared/job-view";
import type { Queries } from "@/lib/store/database";
import type { Prisma } from "@/lib/store/generated/client";
import { ofRepairs } from "@/lib/store/queries/candidates";
import { type PatchStage, patchStages } from "@/lib/store/queries/repair-stages";
import { liveVersion, type Version, versionById } from "@/lib/store/queries/versions";
import { stored } from "@/lib/store/stored/stored";
import { findAsk, type StoredAsk } from "./asks";
import { SIDES, type Side, type SideName } from "./converse";
import { keepBlocker, keptName } from "./keep-ask";

const MOST_LISTED = 20;

export type PatchChoice = { id: string; title: string; failure: string; mark: string | null };

const MARKS: Partial<Record<PatchStage, string>> = { rejected: "Rejected", rolled_back: "Rolled back" };

export type SideView = Side & { name: SideName; title: string; keepBlocker: string | null; keptAs: number | null };

export type ConversationView = {
  id: string;
  candidateId: string | null;
  /** Set when the version that answers in it is no longer live. */
  superseded: { asked: number; live: number } | null;
  lines: string[];
  sides: SideView[];
  names: Record<string, string>;
  job: JobView | null;
};

export type AskView = {
  agentId: string;
  live: number;
  survivors: PatchChoice[];
  earlier: { id: string; opening: string; by: string; at: string }[];
  conversation: ConversationView | null;
};

/** Those that were rejected or rolled back come last. */
export async function patchChoices(db: Queries, where: Prisma.CandidateWhereInput): Promise<PatchChoice[]> {
  const generation = { select: { repair: { select: { failure: { select: { id: true, title: true } } } } } };
  const rows = await db.candidate.findMany({
    where,
    select: { id: true, position: true, operator: true, patchHash: true, generation },
    orderBy: [{ generation: { repair: { createdAt: "desc" } } }, { position: "asc" }],
    take: MOST_LISTED,
  });
  const failureOf = ({ generation }: (typeof rows)[number]): string => generation.repair.failure?.id ?? "";
  const stageOf = await patchStages(db, rows.map(failureOf), rows);
  const choices = rows.map((row) => ({
    id: row.id,
    title: `${letterOf(row.position)} · ${OPERATOR_TITLES[row.operator as Operator]}`,
    failure: row.generation.repair.failure?.title ?? "",
    mark: MARKS[stageOf(failureOf(row), row)] ?? null,
  }));
  return choices.sort((a, b) => Number(a.mark !== null) - Number(b.mark !== null));
}

async function conversationOf(db: Queries, ask: StoredAsk, live: Version): Promise<ConversationView> {
  const { id, agentId, candidateId, lines, answers, job } = ask;
  const { number, workflow, hash } = await versionById(db, ask.versionId);
  const isLive = hash === live.hash;
  const [patch] = candidateId ? await patchChoices(db, { id: candidateId }) : [];
  const titles = {
    live: isLive ? `Live (v${live.number})` : `v${number}, no longer live`,
    patched: `${isLive ? "With" : `v${number} with`} patch ${patch?.title ?? "that no longer exists"}${patch?.mark ? ` (${patch.mark.toLowerCase()})` : ""}`,
  };
  const sides = SIDES.slice(0, candidateId ? 2 : 1).map(async (name): Promise<SideView> => {
    const kept = await db.call.findFirst({ where: { agentId, name: keptName(ask, name), pinned: true } });
    const side = answers[name] ?? { turns: [], verdicts: [], ended: false, problem: null };
    return { ...side, name, title: titles[name], keepBlocker: keepBlocker(ask, name), keptAs: kept?.id ?? null };
  });
  return {
    id,
    candidateId,
    superseded: isLive ? null : { asked: number, live: live.number },
    lines,
    sides: await Promise.all(sides),
    names: nodeNamesOf(workflow),
    job: job && (await jobView(db, job)),
  };
}

export async function askView(db: Queries, params: { id: string; ask?: string }): Promise<AskView | null> {
  const agentId = params.id;
  if (!(await db.agent.count({ where: { id: agentId } }))) return null;
  const live = await liveVersion(db, agentId);
  const ask = params.ask ? await findAsk(db, agentId, params.ask) : null;
  const earlier = await db.ask.findMany({
    where: { agentId },
    select: { id: true, lines: true, by: true, createdAt: true },
    orderBy: { createdAt: "desc" },
    take: MOST_LISTED,
  });
  return {
    agentId,
    live: live.number,
    survivors: await patchChoices(db, {
      outcome: "survived",
      replacedBy: null,
      ...(await ofRepairs(db, { failureId: { not: null }, baseVersion: { agentId, hash: live.hash } })),
    }),
    earlier: earlier.map(({ id, lines, by, createdAt }) => ({
      id,
      by,
      opening: stored("texts", lines)[0] ?? "",
      at: createdAt.toISOString(),
    })),
    conversation: ask && (await conversationOf(db, ask, live)),
  };
}
