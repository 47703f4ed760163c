import { checkCall } from "@/lib/engine/blame/check-call";
import type { CheckedCall } from "@/lib/engine/blame/failure";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import type { PlainCall } from "@/lib/engine/calls/plain-call";
import { callFromPlain } from "@/lib/engine/calls/plain-call";
import { createJudge } from "@/lib/engine/check/create-judge";
import type { Judge } from "@/lib/engine/check/verdict";
import type { Decision, Try } from "@/lib/engine/gate/evidence";
import { runGate } from "@/lib/engine/gate/run-gate";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import type { ChatModel, ChatReply, ChatRequest } from "@/lib/engine/models/chat-model";
import type { Agent } from "@/lib/engine/replay/agent";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { readTools } from "@/lib/engine/workflow/tools";
import { fileOf } from "@/test/fixtures/graph-parts";
import { CLINIC, CLINIC_TOOLS, clinicReply, GOALS, PRICES, RULE } from "./clinic";
import type { Straying } from "./scripted-judge";
import { judgeReply } from "./scripted-judge";
export type ClinicRun = {
  calls: PlainCall[];
  random: () => number;
  /** Left out, no model judges or plays the caller. */
  straying?: Straying | null;
  slips?: number;
  grouped?: boolean;
  aims?: Pick<Agent, "goals" | "scenarios" | "toolSamples">;
};

function counting(reply: (request: ChatRequest) => ChatReply): ChatModel & { requests: ChatRequest[] } {
  const requests: ChatRequest[] = [];
  return {
    name: "scripted",
    concurrency: 4,
    requests,
    async complete(request) {
      requests.push(request);
      const others = Array.from({ length: (request.n ?? 1) - 1 }, () => reply(request));
      return { ...reply(request), ...(others.length > 0 && { others }) };
    },
  };
}

/** The clinic with its calls checked, and its scripted models. */
export async function openClinic({
  calls: plain,
  random,
  straying,
  slips,
  aims = { goals: GOALS },
}: ClinicRun): Promise<{
  live: Agent;
  calls: CheckedCall[];
  model: ReturnType<typeof counting>;
  reader: ReturnType<typeof counting>;
  judge: Judge;
}> {
  const tools = readTools(fileOf("tools.json", CLINIC_TOOLS));
  const live = { workflow: CLINIC, tools, knowledge: await readKnowledge([fileOf("fees.md", PRICES)]), ...aims };
  const model = counting((request) => clinicReply(request, random, slips));
  const reader = counting((request) => ({ text: judgeReply(request, random, straying ?? undefined), calls: [] }));
  const judge = createJudge(live.knowledge, straying ? reader : null, {
    ...live,
    nodeRules: [{ node: "booking", text: RULE }],
  });
  const calls = await Promise.all(plain.map((call) => checkCall(live, callFromPlain(call, CLINIC), judge)));
  return { live, calls, model, reader, judge };
}

export async function gateClinic(
  candidates: Workflow[],
  run: ClinicRun,
): Promise<{ decisions: Decision[]; tries: Try[]; requests: { agent: number; judge: ChatRequest[] } }> {
  const { live, calls, model, reader, judge } = await openClinic(run);
  const tries: Try[] = [];
  const checking = reader.requests.length;
  const decisions = await runGate(
    { live, candidates, calls, failures: groupFailures(CLINIC, calls), grouped: run.grouped ?? false },
    { model, judge, now: new Date(0), onEvent: (event) => void (event.type === "try" && tries.push(event.try)) },
  );
  return { decisions, tries, requests: { agent: model.requests.length, judge: reader.requests.slice(checking) } };
}
