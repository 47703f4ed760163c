import { LRUCache } from "lru-cache";
import type { AnswerSource } from "@/lib/engine/check/consult-source";
import { createJudge } from "@/lib/engine/check/create-judge";
import { openSenso } from "@/lib/engine/check/senso/open-senso";
import type { Judge } from "@/lib/engine/check/verdict";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import type { Agent } from "@/lib/engine/replay/agent";
import { type AgentSetup, setupOf } from "@/lib/store/queries/agents";
import { type DocumentVersion, documentHistory, inForce, keyOf } from "@/lib/store/queries/documents";
import type { Version } from "@/lib/store/queries/versions";
import { requireSenso } from "@/lib/store/settings/job-settings";
import type { JobContext } from "./job-context";
import { knowledgeOf } from "./stored-knowledge";

/** `byValues` asks no model and no outside source. `basis` names all that `judge` goes by. */
export type Bench = { agent: Agent; judge: Judge; byValues: Judge; basis: string };

export type Judges = {
  revision: number;
  /** When each change to the documents took effect. */
  changes: Date[];
  /** A version of the agent with its documents as they stood at a time, or today. */
  on(version: Version, at?: Date): Promise<Bench>;
};

function sensoFor(
  { settings }: JobContext,
  { senso, sensoUploads }: AgentSetup,
  today: DocumentVersion[],
): AnswerSource | undefined {
  if (senso === "off") return undefined;
  // The copy of a document that was since replaced or removed would vouch for old facts.
  const current = sensoUploads.flatMap(({ name, copy }) =>
    copy && today.some((row) => row.name === name && row.version === copy.version) ? copy.contentId : [],
  );
  return openSenso({ ...requireSenso(settings), contentIds: senso === "uploads" ? current : undefined });
}

export async function openJudges(context: JobContext, model: ChatModel | null): Promise<Judges> {
  const { db, job, settings } = context;
  const setup = await setupOf(db, job.agentId);
  const history = await documentHistory(db, job.agentId);
  const today = inForce(history);
  const senso = sensoFor(context, setup, today);
  const options = { rules: setup.rules, tools: setup.tools, embedder: openEmbedder(settings.models) };
  const benches = new LRUCache<string, Promise<Bench>>({ max: 16 });

  async function open({ workflow }: Version, documents: DocumentVersion[]): Promise<Bench> {
    const knowledge = await knowledgeOf(db, documents);
    // Senso knows only today's facts, which must not make an older call wrong.
    const source = keyOf(documents) === keyOf(today) ? senso : undefined;
    return {
      agent: { workflow, tools: setup.tools, toolSamples: setup.toolSamples, knowledge },
      judge: createJudge(knowledge, model, { ...options, workflow, source }),
      byValues: createJudge(knowledge, null),
      basis: JSON.stringify([model?.name, setup.rules, setup.senso, keyOf(documents)]),
    };
  }

  return {
    revision: setup.revision,
    changes: history.flatMap(({ validFrom }) => validFrom ?? []),
    on(version, at) {
      const documents = inForce(history, at);
      const key = version.id + keyOf(documents);
      const bench = benches.get(key) ?? open(version, documents);
      benches.set(key, bench);
      return bench;
    },
  };
}
