import { id, view } from "@/lib/features/shared/view";
import { askAgent, followUp } from "./ask-agent";
import { askView } from "./ask-view";
import { keepAsk } from "./keep-ask";
import { runAsk } from "./run-ask";

export const views = {
  ask: view({ need: "view", idIs: "agentId" }, { id, ask: id.optional() }, askView),
};

export const services = { askAgent, followUp, keepAsk };

export const jobs = { ask: runAsk };
