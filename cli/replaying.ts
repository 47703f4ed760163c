import { InputError } from "@/lib/base/input-error";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import { givesSeveralReplies } from "@/lib/engine/gate/grouping";
import type { History } from "@/lib/engine/gate/run-gate";
import type { GateEffects } from "@/lib/engine/gate/sampler";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import type { Checking } from "./checking";
import type { GateOptions } from "./options";
import { showGateProgress } from "./output/progress";
import { warn } from "./output/terminal";

export function gateEffectsOf({ models, judge }: Checking): GateEffects {
  return { model: models.agent, judge, now: new Date(), onEvent: (event) => showGateProgress(event, models.requests) };
}

export function warnOfStandIn({ models: { ownModel, agent } }: Checking): void {
  if (!ownModel || ownModel === agent.name) return;
  warn(`The calls ran on ${ownModel}, but are replayed on ${agent.name}, which may behave differently.`);
}

/** The past calls and how hard to replay them: all that the gate needs but candidates and failures. */
export async function historyOf(
  agent: Agent,
  calls: CheckedCall[],
  options: GateOptions,
  { models, stop }: Checking,
): Promise<History> {
  const ids = new Set(calls.map(({ call }) => call.id));
  const unknown = options.pin?.find((id) => !ids.has(id));
  if (unknown) throw new InputError(options.calls ?? "--pin", null, `it has no call "${unknown}" to pin.`);
  const live = withInferredTools(
    agent,
    calls.map(({ call }) => call),
  );
  const grouped = !stop.reason && (await givesSeveralReplies(models.agent, { live, calls }));
  return { live, calls, grouped, pinnedCalls: options.pin, accepted: options.accept, thorough: options.thorough };
}
