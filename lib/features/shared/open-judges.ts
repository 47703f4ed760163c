import { LRUCache } from "lru-cache";
import type { AnswerSource } from "@/lib/engine/check/consult-source";
import { createJudge } from "@/lib/engine/check/create-judge";
import { openSenso } from "@/lib/engine/check/senso/open-senso";
import type { Judge } from "@/lib/engine/check/verdict";
import type { JudgeModel } from "@/lib/engine/models/claim-model";
import { readsCalls } from "@/lib/engine/models/claim-model";
import { openEmbedder } from "@/lib/engine/models/embeddings/embedder";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Queries } from "@/lib/store/database";
import { type AgentSetup, setupOf } from "@/lib/store/queries/agents";
import { type DocumentVersion, documentHistory, inForce, keyOf } from "@/lib/store/queries/documents";
import { goalKey } from "@/lib/store/queries/labels/label-keys";
import { scenariosOf } from "@/lib/store/queries/scenarios";
import type { Version } from "@/lib/store/queries/versions";
import { type JobSettings, requireSenso } from "@/lib/store/settings/job-settings";
import type { JobContext } from "./job-context";
import { knowledgeOf } from "./stored-knowledge";

/** `byValues` asks no model and no outside source. `basis` names all that `judge` goes by. */
export type Bench = { agent: Agent; judge: Judge; byValues: Judge; basis: string };

export type Judges = {
  revision: number;
  /** The rules and the goals that these judges were given. */
  setup: AgentSetup;
  /** When each change to the documents took effect. */
  changes: Date[];
  /** A version of the agent with its documents as they stood at a time, or today. */
  on(version: Version, at?: Date): Promise<Bench>;
};

function sensoFor(
  settings: JobSettings,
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

export function openJudges({ db, job, settings }: JobContext, model: JudgeModel | null): Promise<Judges> {
  return judgesOf(db, job.agentId, model, settings);
}

/** Judges that ask no model and no outside source, and so need no job, no budget and nobody's leave. */
export function openFreeJudges(db: Queries, agentId: string): Promise<Judges> {
  return judgesOf(db, agentId, null, null);
}

async function judgesOf(
  db: Queries,
  agentId: string,
  model: JudgeModel | null,
  settings: JobSettings | null,
): Promise<Judges> {
  const setup = await setupOf(db, agentId);
  const scenarios = await scenariosOf(db, agentId);
  const history = await documentHistory(db, agentId);
  const today = inForce(history);
  const senso = settings ? sensoFor(settings, setup, today) : undefined;
  const options = {
    rules: setup.rules,
    nodeRules: setup.nodeRules,
    goals: setup.goals,
    tools: setup.tools,
    embedder: settings ? openEmbedder(settings.models) : undefined,
  };
  const benches = new LRUCache<string, Promise<Bench>>({ max: 16 });

  async function open({ workflow }: Version, documents: DocumentVersion[]): Promise<Bench> {
    const knowledge = await knowledgeOf(db, documents, setup.choices);
    // Senso knows only today's facts, which must not make an older call wrong.
    const source = keyOf(documents) === keyOf(today) ? senso : undefined;
    return {
      agent: { workflow, tools: setup.tools, toolSamples: setup.toolSamples, knowledge, goals: setup.goals, scenarios },
      judge: createJudge(knowledge, model, { ...options, workflow, source }),
      byValues: createJudge(knowledge, null, { workflow, tools: setup.tools }),
      basis: JSON.stringify([
        model?.name,
        setup.rules,
        settings ? setup.senso : "off",
        keyOf(documents),
        ...setup.choices,
        // Only a model that reads calls is shown these, and neither a goal's name nor its place changes what it finds.
        ...(readsCalls(model) ? [...setup.nodeRules, ...setup.goals.map(goalKey).sort()] : []),
      ]),
    };
  }

  return {
    revision: setup.revision,
    setup,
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
