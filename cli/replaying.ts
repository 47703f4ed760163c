import type { GateEffects } from "@/lib/gate/sampler";
import type { Checking } from "./checking";
import { showGateProgress } from "./output/progress";
import { warn } from "./output/terminal";

export function gateEffectsOf({ models, judge }: Checking): GateEffects {
  return { model: models.agent, judge, now: new Date(), onEvent: (event) => showGateProgress(event, models.requests) };
}

export function warnOfStandIn({ models, recordedModel }: Checking): void {
  if (!recordedModel || recordedModel === models.agent.name) return;
  warn(`The calls ran on ${recordedModel}, but are replayed on ${models.agent.name}, which may behave differently.`);
}
