import type { Chore } from "@/lib/jobs/chores";
import { finishErasures } from "@/lib/store/privacy/finish-erasures";
import { deleteCall, deleteExpiredCalls, retentionDays } from "@/lib/store/privacy/retention";
import { recipientsView } from "@/lib/store/views/privacy-view";
import { id, view } from "./area";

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
