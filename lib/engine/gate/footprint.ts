import { createHash } from "node:crypto";
import { pathOf } from "@/lib/engine/calls/call";
import { greetingOf } from "@/lib/engine/calls/fixed-speech";
import { endsInHandOver } from "@/lib/engine/check/declining";
import type { Agent } from "@/lib/engine/replay/agent";
import type { NodeFunction } from "@/lib/engine/replay/functions";
import { functionsOn } from "@/lib/engine/replay/functions";
import { recordingsOf } from "@/lib/engine/replay/recorded-audio";
import { extractionPromptOf, variablesOf } from "@/lib/engine/workflow/extraction";
import { findNode, nodeName, promptNodesOf, speaks } from "@/lib/engine/workflow/graph";
import { renderTemplate } from "@/lib/engine/workflow/template";
import type { Case } from "./cases";
import type { Try } from "./evidence";
import type { SamplerSetting } from "./sampler";
import { turnsIn } from "./trial";

export const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);

/** `spoken` nodes had their prompts read. Those only `passed` earlier in the call still lend it their functions. */
type Reach = { spoken: string[]; passed: string[] };

const sorted = (ids: string[]): string[] => [...new Set(ids)].sort();

/** All that a case's requests, and the reading of their replies, take from these nodes of a version. */
export function sketchOf(agent: Agent, { spoken, passed }: Reach, subject: Case, now: Date): unknown {
  const { workflow, tools } = agent;
  const { call, recorded, purpose } = subject;
  const time = new Date((purpose === "scenario" ? call.scenario?.startedAt : (recorded.at ?? call.startedAt)) ?? now);
  const rendered = (text?: string | null): unknown => [text, renderTemplate(text ?? "", call.context, time)];
  const kindOf = (id: string): unknown => [
    id,
    findNode(workflow, id)?.type,
    nodeName(workflow, id),
    endsInHandOver(workflow, id),
  ];
  const effectOf = (each: NodeFunction): unknown => {
    if (each.kind !== "edge") return each;
    const { id, target, data } = each.edge;
    return [
      each.offered,
      id,
      kindOf(target),
      data.transition_speech_type !== "audio" && (data.transition_speech || ""),
    ];
  };
  return [
    sorted([...spoken, ...passed]).map((id) => [kindOf(id), functionsOn(agent, id).map(effectOf)]),
    sorted(spoken).map(
      (id) => findNode(workflow, id) && promptNodesOf(workflow, id).map(({ data }) => rendered(data.prompt)),
    ),
    rendered(greetingOf(workflow, call.context)),
    recordingsOf(workflow),
    workflow.nodes.some(({ type }) => type === "webhook"),
    tools,
    // A scenario is played, and judged, on today's date.
    purpose === "scenario" && time.toDateString(),
  ];
}

function extractionIn({ workflow }: Agent, ids: string[]): unknown {
  return sorted(ids).map((id) => {
    const node = findNode(workflow, id);
    return node && [extractionPromptOf(node), variablesOf(node)];
  });
}

/** Equal for two pairs of versions only if the try would make the same requests, and be judged alike, under both. */
export function footprintOf(made: Try, subject: Case, version: Agent, { live, now, takesOut }: SamplerSetting): string {
  const { call, turn, recorded, purpose } = subject;
  const everywhere = (agent: Agent): unknown => {
    const ids = agent.workflow.nodes.filter(speaks).map(({ id }) => id);
    return [sketchOf(agent, { spoken: ids, passed: [] }, subject, now), extractionIn(agent, ids)];
  };
  // A whole conversation is held to others of the live version's, which may have gone anywhere.
  if (purpose === "scenario" || made.wentOnWith || made.strayed || takesOut)
    return digestOf([everywhere(version), everywhere(live)]);

  const passed = [...call.turns.slice(0, turn), recorded].flatMap(pathOf);
  const spoken = turnsIn(made).flatMap(pathOf);
  return digestOf([
    sketchOf(version, { spoken, passed }, subject, now),
    purpose === "extraction" && [version, live].map((agent) => extractionIn(agent, passed)),
    // The judge reads the live prompts of the whole call so far. A guessed route is checked by playing the live version.
    recorded.routeGuessed ? everywhere(live) : sketchOf(live, { spoken: [...passed, ...spoken], passed }, subject, now),
  ]);
}
