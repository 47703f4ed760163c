import { callSearchView, SEARCH_PARAMS } from "@/lib/features/calls/call-search-view";
import type { Chore } from "@/lib/features/shared/chore";
import { id, view } from "@/lib/features/shared/view";
import { agentsOf } from "@/lib/store/queries/subjects";
import { deleteChosenCalls, exportChosenCalls } from "./chosen-calls";
import { finishErasures } from "./finish-erasures";
import { recipientsView } from "./privacy-view";
import { NOT_READ_AGAIN, readCallsAgain } from "./read-again";
import { deleteExpiredCalls, retentionDays } from "./retention";

export const views = {
  privacy: view({ need: "administer" }, {}, async (db, _, keys) => ({
    days: await retentionDays(db),
    agents: await recipientsView(keys),
  })),
  callers: view({ need: "administer", lists: true }, {}, async (db, _, { person }) => ({
    unread: await db.call.count({ where: { ...NOT_READ_AGAIN, agent: agentsOf(person) } }),
  })),
  callerSearch: view({ need: "administer", lists: true }, SEARCH_PARAMS, async (db, asked, { person }) => {
    const agents = await db.agent.findMany({ where: agentsOf(person), select: { id: true } });
    return callSearchView(db, { ...asked, agentId: { in: agents.map((agent) => agent.id) } });
  }),
  recipients: view({ need: "view" }, { agentId: id }, (_, { agentId }, keys) => recipientsView(keys, agentId)),
};

export const services = { deleteChosenCalls, exportChosenCalls };

export const chores: Chore[] = [
  { name: "retention", everyMs: 10 * 60_000, run: ({ db }, signal) => deleteExpiredCalls(db, signal) },
  { name: "read calls again", everyMs: 10 * 60_000, run: ({ db }, signal) => readCallsAgain(db, signal) },
  { name: "erasures", everyMs: 10_000, run: ({ db }) => finishErasures(db) },
];
