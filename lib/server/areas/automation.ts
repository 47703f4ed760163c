import { alertsView } from "@/lib/alerts/alerts-view";
import { deliverAlerts } from "@/lib/alerts/deliver-alerts";
import type { Chore } from "@/lib/jobs/chores";
import { view } from "./area";

export const views = {
  alerts: view({ need: "administer" }, {}, alertsView),
};

export const services = {};

export const chores: Chore[] = [{ name: "alerts", everyMs: 2_000, run: deliverAlerts }];
