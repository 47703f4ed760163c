import { LRUCache } from "lru-cache";
import { openLibrary } from "@/lib/dograh/open-library";
import type { Choice } from "@/lib/engine/knowledge/choices";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Queries } from "@/lib/store/database";
import { setupOf } from "@/lib/store/queries/agents";
import type { StoredCall } from "@/lib/store/queries/calls";
import { type DocumentVersion, documentHistory, filesOf, inForce, keyOf } from "@/lib/store/queries/documents";
import { openDograh } from "@/lib/store/queries/dograh-link";
import { scenariosOf } from "@/lib/store/queries/scenarios";
import type { Version } from "@/lib/store/queries/versions";
import { versionOfCall } from "@/lib/store/queries/versions";
import type { JobContext } from "./job-context";

const recent = new LRUCache<string, Promise<Knowledge>>({
  max: 8,
  ttl: 600_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Reads stored documents, once for all the checks and pages that ask for the same ones. */
export function knowledgeOf(db: Queries, documents: DocumentVersion[], choices: Choice[]): Promise<Knowledge> {
  const key = keyOf(documents) + JSON.stringify(choices);
  const known = recent.get(key);
  if (known) return known;
  const reading = filesOf(db, documents).then((files) => readKnowledge(files, choices));
  recent.set(key, reading);
  reading.catch(() => recent.delete(key));
  return reading;
}

/** A version of the agent with today's tools, documents, goals and scenarios. */
export async function agentToday(db: Queries, { agentId, workflow }: Version): Promise<Agent> {
  const { tools, toolSamples, choices, goals } = await setupOf(db, agentId);
  return {
    workflow,
    tools,
    toolSamples,
    goals,
    scenarios: await scenariosOf(db, agentId),
    knowledge: await knowledgeOf(db, inForce(await documentHistory(db, agentId)), choices),
  };
}

/** The same for replay, where a connected agent's lookups go to its own documents in Dograh. */
export async function agentToReplay(context: JobContext, version: Version): Promise<Agent> {
  const connected = await openDograh(context, version.agentId, context.signal);
  const agent = await agentToday(context.db, version);
  return connected ? { ...agent, library: await openLibrary(connected.dograh) } : agent;
}

/** The agent as a call met it: its version, and the documents of its day. */
export async function agentOfItsDay(
  db: Queries,
  { startedAt, ...ranOn }: Pick<StoredCall, "versionId" | "draftId" | "startedAt">,
): Promise<Agent> {
  const { agentId, workflow } = await versionOfCall(db, ranOn);
  const { tools, choices } = await setupOf(db, agentId);
  const knowledge = await knowledgeOf(db, inForce(await documentHistory(db, agentId), startedAt), choices);
  return { workflow, knowledge, tools };
}
