import { z } from "zod";
import { alertsView } from "@/lib/alerts/alerts-view";
import { addChannel, muteTopics, removeChannel, testChannel } from "@/lib/alerts/channels";
import { deliverAlerts } from "@/lib/alerts/deliver-alerts";
import { auditView } from "@/lib/automation/audit-view";
import { automationView, holdsView } from "@/lib/automation/automation-view";
import { followUpRepairs } from "@/lib/automation/follow-up";
import { savePolicy, setPaused } from "@/lib/automation/policy";
import { startRepairs } from "@/lib/automation/start-repairs";
import type { Chore } from "@/lib/jobs/chores";
import { AUDIT_KINDS } from "@/lib/store/audit";
import { pageParam as page } from "@/lib/store/views/paging";
import { announceBlindWatches } from "@/lib/watch/blindness";
import { rollBackWorse } from "@/lib/watch/roll-back-worse";
import { updateWatches } from "@/lib/watch/update-watches";
import { id, view } from "./area";

export const views = {
  alerts: view({ need: "administer" }, {}, alertsView),
  audit: view(
    { need: "view", lists: true },
    { agentId: id.optional(), kind: z.enum(AUDIT_KINDS).optional().catch(undefined), page },
    auditView,
  ),
  automation: view({ need: "administer", idIs: "agentId" }, { id }, automationView),
  holds: view({ need: "view" }, { repairId: id }, holdsView),
};

export const services = { addChannel, muteTopics, removeChannel, savePolicy, setPaused, testChannel };

const everyMs = 2_000;

export const chores: Chore[] = [
  { name: "watch", everyMs, run: ({ db }) => updateWatches(db) },
  { name: "automatic rollbacks", everyMs, run: rollBackWorse },
  { name: "blind watches", everyMs: 60_000, run: ({ db }) => announceBlindWatches(db) },
  { name: "follow-ups", everyMs, run: followUpRepairs },
  { name: "automatic repairs", everyMs, run: startRepairs },
  { name: "alerts", everyMs, run: deliverAlerts },
];
