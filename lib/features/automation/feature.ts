import { z } from "zod";
import type { Chore } from "@/lib/features/shared/chore";
import { pageParam as page } from "@/lib/features/shared/paging";
import { id, view } from "@/lib/features/shared/view";
import { AUDIT_KINDS } from "@/lib/store/queries/audit";
import { auditView } from "./audit-view";
import { automationView, holdsView } from "./automation-view";
import { followUpRepairs } from "./follow-up";
import { savePolicy, setPaused } from "./policy";
import { startRepairs } from "./start-repairs";
import { announceBlindWatches } from "./watch/blindness";
import { rollBackWorse } from "./watch/roll-back-worse";
import { updateWatches } from "./watch/update-watches";

export const views = {
  audit: view(
    { need: "view", lists: true },
    { agentId: id.optional(), kind: z.enum(AUDIT_KINDS).optional().catch(undefined), page },
    auditView,
  ),
  automation: view({ need: "administer", idIs: "agentId" }, { id }, automationView),
  holds: view({ need: "view" }, { repairId: id }, holdsView),
};

export const services = { savePolicy, setPaused };

const everyMs = 2_000;

export const chores: Chore[] = [
  { name: "watch", everyMs, run: ({ db }) => updateWatches(db) },
  { name: "automatic rollbacks", everyMs, run: rollBackWorse },
  { name: "blind watches", everyMs: 60_000, run: ({ db }) => announceBlindWatches(db) },
  { name: "follow-ups", everyMs, run: followUpRepairs },
  { name: "automatic repairs", everyMs, run: startRepairs },
];
