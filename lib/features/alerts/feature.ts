import type { Chore } from "@/lib/features/shared/chore";
import { view } from "@/lib/features/shared/view";
import { alertsView } from "./alerts-view";
import { addChannel, chooseClients, muteTopics, removeChannel, testChannel } from "./channels";
import { deliverAlerts } from "./deliver-alerts";

export const views = { alerts: view({ need: "administer" }, {}, alertsView) };

export const services = { addChannel, chooseClients, muteTopics, removeChannel, testChannel };

export const chores: Chore[] = [{ name: "alerts", everyMs: 2_000, run: deliverAlerts }];
