import { LRUCache } from "lru-cache";
import { describeFact } from "@/lib/engine/knowledge/describe-fact";
import { type Disagreement, findDisagreements } from "@/lib/engine/knowledge/disagreements";
import type { Fact, Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { holdsAll } from "@/lib/engine/knowledge/words";
import { factsInPrompts, type PromptFact } from "@/lib/engine/probe/prompt-facts";
import { nodeName } from "@/lib/engine/workflow/graph";
import { type AgentActivity, agentActivity } from "@/lib/features/calls/agent-activity";
import { settingsView } from "@/lib/features/settings/settings-view";
import { type Paging, pageOf } from "@/lib/features/shared/paging";
import { knowledgeOf } from "@/lib/features/shared/stored-knowledge";
import type { Queries } from "@/lib/store/database";
import { type AgentSetup, setupOf } from "@/lib/store/queries/agents";
import { type DocumentVersion, documentHistory, filesOf, inForce } from "@/lib/store/queries/documents";
import { findVersion, type Version } from "@/lib/store/queries/versions";
import { isConfirmed, PROMPT_FACTS_DOCUMENT } from "./change-knowledge";
import { type DocumentRow, documentRows } from "./document-rows";

const PASSAGES_SHOWN = 5;
const DISAGREEMENTS_SHOWN = 50;

export type FactRow = { about: string; value: string; document: string; place: string | null; text: string };

export type KnowledgeView = Omit<AgentActivity, "documents"> &
  Pick<AgentSetup, "senso" | "sensoUploads"> & {
    documents: DocumentRow[];
    facts: FactRow[];
    paging: Paging;
    passages: Passage[];
    disagreements: { total: number; shown: [FactRow, FactRow][] };
    /** Those not confirmed yet. `node` is the node's name. */
    promptFacts: PromptFact[];

    hasSensoKey: boolean;
  };

// The page asks every few seconds.
const disagreementsIn = new WeakMap<Knowledge, Disagreement[]>();
const promptFactsIn = new LRUCache<string, PromptFact[]>({ max: 20 });

function factRow(fact: Fact): FactRow {
  const { labelled, section, citation } = fact;
  const { about, value } = describeFact(fact);
  const under = [...section.slice(-1), about].join(" · ");
  return {
    about: labelled ? under : citation.text,
    value,
    document: citation.name,
    place: citation.place,
    text: citation.text,
  };
}

async function unconfirmedFacts(
  db: Queries,
  { hash, workflow }: Version,
  today: DocumentVersion[],
): Promise<PromptFact[]> {
  const facts = promptFactsIn.get(hash) ?? (await factsInPrompts(workflow));
  promptFactsIn.set(hash, facts);
  const [file] = await filesOf(
    db,
    today.filter(({ name }) => name === PROMPT_FACTS_DOCUMENT),
  );
  const confirmed = new TextDecoder().decode(file?.bytes);
  return facts
    .filter(({ text }) => !isConfirmed(confirmed, text))
    .map((fact) => ({ ...fact, node: nodeName(workflow, fact.node) }));
}

export async function knowledgeView(
  db: Queries,
  params: { id: string; search?: string; page: number },
): Promise<KnowledgeView | null> {
  const { id, search = "", page } = params;
  const live = await findVersion(db, { agentId: id });
  if (!live) return null;
  const history = await documentHistory(db, id);
  const { senso, sensoUploads, choices } = await setupOf(db, id);
  const knowledge = await knowledgeOf(db, inForce(history), choices);
  const disagreements = disagreementsIn.get(knowledge) ?? findDisagreements(knowledge);
  disagreementsIn.set(knowledge, disagreements);

  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const mentions = ({ about, value, text }: FactRow): boolean => holdsAll(`${about} ${value} ${text}`, words);
  const facts = words.length > 0 ? knowledge.facts.filter((fact) => mentions(factRow(fact))) : knowledge.facts;
  const { paging, window } = pageOf(page, facts.length);
  const { sensoKey } = await settingsView(db);
  return {
    ...(await agentActivity(db, id)),
    senso,
    sensoUploads,
    paging,
    documents: documentRows(history, knowledge),
    facts: facts.slice(window.skip, window.skip + window.take).map(factRow),
    passages: words.length > 0 ? knowledge.search(search, PASSAGES_SHOWN) : [],
    disagreements: {
      total: disagreements.length,
      shown: disagreements.slice(0, DISAGREEMENTS_SHOWN).map(({ first, second }) => [factRow(first), factRow(second)]),
    },
    promptFacts: await unconfirmedFacts(db, live, inForce(history)),

    hasSensoKey: sensoKey !== null,
  };
}
