import type { Call, FunctionCall } from "@/lib/engine/calls/call";
import { functionCallsOf } from "@/lib/engine/calls/call";
import type { ChatModel } from "@/lib/engine/models/chat-model";
import type { Agent } from "@/lib/engine/replay/agent";
import { promptKey } from "@/lib/engine/replay/play-together";
import type { Case } from "./cases";
import type { EarlierTry, Trace, Try } from "./evidence";
import { digestOf, footprintOf, sketchOf } from "./footprint";
import type { SamplerSetting, Target } from "./sampler";
import { turnsIn } from "./trial";

/** These answers rest on the case and the grounds alone. A call that has come in since may change any other. */
const SETTLED: FunctionCall["answeredFrom"][] = [undefined, "this_call", "engine", "documents", "library"];

const callDigests = new WeakMap<Call, string>();

/** What the slots of a series begin with. Nothing in it depends on how a try went, so none is chosen for its result. */
export function shelfOf(version: Agent, { subject, window }: Target, now: Date): string {
  const { call, rewords, ...asked } = subject;
  const recording = callDigests.get(call) ?? digestOf(call);
  callDigests.set(call, recording);
  const spoken = asked.recorded.steps.slice(window.from, window.to + 1).map(({ node }) => node);
  const shown = sketchOf(
    version,
    { spoken: spoken.length > 0 ? spoken : [asked.recorded.node], passed: [] },
    subject,
    now,
  );
  return digestOf([recording, asked, rewords?.id, window, shown]);
}

/** Whether the try stands as it is, verdict and all. */
export function stillHolds(
  { made, trace }: EarlierTry,
  subject: Case,
  version: Agent,
  setting: SamplerSetting,
): boolean {
  return (
    made.result !== "inconclusive" &&
    turnsIn(made)
      .flatMap(functionCallsOf)
      .every(({ answeredFrom }) => SETTLED.includes(answeredFrom)) &&
    trace.footprint === footprintOf(made, subject, version, setting)
  );
}

/**
 * Gives an earlier try's replies for as long as the requests are the same, and asks the model from there on. Starting
 * afresh would give a second chance to just those tries that strayed to a node which has changed.
 */
export function retracing(model: ChatModel, earlier: Trace["replies"] = []): ChatModel & Pick<Trace, "replies"> {
  const replies: Trace["replies"] = [];
  let isOnTrack = true;
  return {
    name: model.name,
    concurrency: model.concurrency,
    replies,
    async complete(asked, signal) {
      const request = digestOf(promptKey(asked));
      const known = earlier[replies.length];
      isOnTrack &&= known?.request === request;
      const { text, calls } = isOnTrack && known ? known : await model.complete(asked, signal);
      replies.push({ request, text, calls });
      return { text, calls };
    },
  };
}

/** A later reply may repeat what a tool said to another caller, and is erased with that call only if the try shows it. */
export function repliesToKeep(made: Try, replies: Trace["replies"]): Trace["replies"] {
  return made.turn && !made.strayed ? replies : replies.slice(0, 1);
}
