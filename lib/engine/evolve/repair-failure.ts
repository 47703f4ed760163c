import { required } from "@/lib/base/invariant";
import type { Failure } from "@/lib/engine/blame/failure";
import { filesFoundIn } from "@/lib/engine/blame/lookups";
import type { Judge } from "@/lib/engine/check/verdict";
import type { Decision, SavedSamples } from "@/lib/engine/gate/evidence";
import { type History, runGate } from "@/lib/engine/gate/run-gate";
import type { RepairMemory } from "@/lib/engine/memory/open-memory";
import { stopsTheRun } from "@/lib/engine/models/errors";
import type { Models } from "@/lib/engine/models/open-models";
import { type Brief, briefFor } from "@/lib/engine/propose/brief";
import type { Candidate } from "@/lib/engine/propose/candidate";
import { propose } from "@/lib/engine/propose/propose";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { applyPatch, awaitedUploads, withUploadedDocuments } from "@/lib/engine/workflow/apply-patch";
import type { Patch } from "@/lib/engine/workflow/patch";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { concludeGeneration, type Generation } from "./conclude";
import type { RepairEvent, RepairOutcome, RepairStep } from "./events";
import { whyItDied } from "./why-it-died";

const MOST_GENERATIONS = 2;
const MOST_INSTANCES = 50;

export type RepairInput = Omit<History, "live"> &
  Pick<Brief, "locked" | "more" | "earlier"> & {
    agent: Agent;
    failure: Failure;
    /** Each generation's candidates from an earlier run, to resume it or to replay more without writing them again. */
    written?: Candidate[][];
    /** Patches that an earlier repair of this failure rejected, on the same version, knowledge and model. */
    rejected?: { patch: Patch; decision: Decision }[] | undefined;
    mostGenerations?: number;
  };

export type RepairEffects = {
  models: Pick<Models, "agent" | "proposer" | "requests">;
  judge: Judge;
  /** Use the operators' plain forms even when there is a model to write patches. */
  plainPatches?: boolean;
  samples?: SavedSamples;
  /** Offers a fix that worked on a failure of this shape, and learns how each candidate did. */
  memory?: RepairMemory;
  signal?: AbortSignal;
  now?: Date;
  onEvent(event: RepairEvent): void | Promise<void>;
};

export type Repair = { outcome: RepairOutcome; reason: string; winner: Candidate | null; generations: Generation[] };

/** Proposes and gates three candidates. When all three are rejected, the next three are told why. */
export async function repairFailure(input: RepairInput, effects: RepairEffects): Promise<Repair> {
  const { failure, written = [], mostGenerations = MOST_GENERATIONS } = input;
  const { models, judge, samples, memory, signal, now = new Date() } = effects;
  const brief = { ...briefOf(input), more: input.more };
  const learnFrom = (patch: Patch, decision: Decision): void => {
    const fixedNothing = decision.killedBy?.kind === "failing";
    brief.rejected.push({ patch, reason: whyItDied(decision, brief, input.calls), fixedNothing });
  };
  for (const { patch, decision } of input.rejected ?? []) learnFrom(patch, decision);
  const { agent } = brief;
  const generations: Generation[] = [];
  const requestsBefore = models.requests;

  for (;;) {
    const generation = generations.length;
    const onEvent = (step: RepairStep): void | Promise<void> =>
      effects.onEvent({ ...step, generation, requests: models.requests - requestsBefore });
    await onEvent({ type: "started" });
    let candidates: Candidate[] = [];
    let decisions: Decision[] = [];
    let stop: Error | undefined;
    try {
      const given = written[generation];
      const proposal = given ? { candidates: given } : await recallAndPropose(brief, effects);
      candidates = proposal.candidates;
      await onEvent({ type: "proposed", ...proposal });
      const versions = candidates.map(({ patch }) => asReplayed(agent.workflow, patch));
      decisions = await runGate(
        { ...input, live: agent, candidates: versions, failures: [failure] },
        { model: models.agent, judge, samples, signal, now, onEvent },
      );
    } catch (error) {
      if (!stopsTheRun(error)) throw error;
      stop = error;
    }

    const concluded = concludeGeneration(candidates, decisions, stop);
    const { outcome, reason, recommended } = concluded;
    generations.push(concluded);
    // Before the last event, after which a person can decide on a candidate.
    await memory?.remember(brief, concluded);
    await onEvent({ type: "finished", outcome, reason, recommended });
    if (outcome !== "no_fix" || candidates.length === 0 || generations.length >= mostGenerations) {
      return { outcome, reason, winner: recommended === null ? null : (candidates[recommended] ?? null), generations };
    }
    for (const [index, { patch }] of candidates.entries()) learnFrom(patch, required(decisions[index], "the decision"));
  }
}

async function recallAndPropose(
  brief: Brief,
  { models, memory, plainPatches, signal }: RepairEffects,
): Promise<Omit<Extract<RepairStep, { type: "proposed" }>, "type">> {
  const { candidate, lessons, notice } = (await memory?.recall(brief)) ?? {};
  const model = plainPatches ? null : models.proposer;
  // A recalled fix comes as it is, so it would take a slot without heeding the hint.
  const recalled = model && brief.more?.hint ? null : candidate;
  const candidates = await propose({ ...brief, lessons }, model, signal, recalled);
  return { candidates, ...(notice && { memoryNotice: notice }) };
}

/** The patched workflow as it would be once the files that it waits for are in Dograh. For replay only. */
export function asReplayed(workflow: Workflow, patch: Patch): Workflow {
  return applyPatch(workflow, withUploadedDocuments(patch, awaitedUploads(patch)));
}

export function briefOf(input: Pick<RepairInput, "agent" | "calls" | "failure" | "locked" | "earlier">): Brief {
  const { calls, failure, locked, earlier } = input;
  const agent = withInferredTools(
    input.agent,
    calls.map(({ call }) => call),
  );
  const byId = new Map(calls.map((checked) => [checked.call.id, checked]));
  const failing = failure.turns
    .flatMap(({ callId, turn }) => {
      const { call, findings } = byId.get(callId) ?? {};
      const finding = findings?.[turn];
      return call && finding ? { call, turn, finding } : [];
    })
    .sort((a, b) => Number(a.finding.blame?.repeats ?? false) - Number(b.finding.blame?.repeats ?? false))
    .slice(0, MOST_INSTANCES);
  const instances = failing.map(({ call, turn, finding }) => ({ call, turn, verdict: finding.verdict }));
  const { finding } = required(failing[0], "a failing turn");
  const filesFound = filesFoundIn(
    agent,
    calls.flatMap(({ call }) => (call.simulated ? [] : call)),
  );
  return { ...briefFor(agent, failure, finding, instances), filesFound, locked, earlier, rejected: [] };
}
