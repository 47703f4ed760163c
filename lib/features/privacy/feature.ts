import type { Chore } from "@/lib/features/shared/chore";
import { id, view } from "@/lib/features/shared/view";
import { finishErasures } from "./finish-erasures";
import { recipientsView } from "./privacy-view";
import { deleteCall, deleteExpiredCalls, retentionDays } from "./retention";

export const views = {
  privacy: view({ need: "administer" }, {}, async (db, _, keys) => ({
    days: await retentionDays(db),
    agents: await recipientsView(keys),
  })),
  recipients: view({ need: "view" }, { agentId: id }, (_, { agentId }, keys) => recipientsView(keys, agentId)),
};

export const services = { deleteCall };

export const chores: Chore[] = [
  { name: "retention", everyMs: 10 * 60_000, run: ({ db }, signal) => deleteExpiredCalls(db, signal) },
  { name: "erasures", everyMs: 10_000, run: ({ db }) => finishErasures(db) },
];
