import { describeRuns } from "@/cli/output/format-scenarios";
import { tell } from "@/cli/output/terminal";
import type { ScenarioRun } from "@/cli/run-scenarios";
import { failedCallsIn, runScenarios } from "@/cli/run-scenarios";
import { required } from "@/lib/base/invariant";
import { counted } from "@/lib/base/wording";
import type { CheckedCall, Failure } from "@/lib/engine/blame/failure";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { combineWinners, type Winner } from "@/lib/engine/evolve/combine-winners";
import { estimateRepairs } from "@/lib/engine/evolve/estimate-repairs";
import type { RepairEvent } from "@/lib/engine/evolve/events";
import { asReplayed, type Repair, repairFailure } from "@/lib/engine/evolve/repair-failure";
import { locateFailures } from "@/lib/engine/gate/locate-failures";
import type { History } from "@/lib/engine/gate/run-gate";
import type { Agent } from "@/lib/engine/replay/agent";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { applyPatch, uploadNotice } from "@/lib/engine/workflow/apply-patch";
import { exportWorkflow } from "@/lib/engine/workflow/export-workflow";
import type { KeptRun } from "@/lib/features/repair/keep-run";
import { type Checking, collect, withChecking } from "../checking";
import { tellReplayEstimate } from "../estimates";
import { EXIT, type ExitStatus } from "../exit-status";
import { refuseIfUnwritable, writeWhole } from "../files";
import { type LoadedAgent, loadAgent } from "../load-agent";
import type { EvolveOptions } from "../options";
import { type Evolution, evolutionJson, formatEnding, formatFailure, formatRepair } from "../output/format-evolution";
import { showGateProgress, showProgress } from "../output/progress";
import { print, printJson, warn } from "../output/terminal";
import { gateEffectsOf, historyOf, warnOfStandIn } from "../replaying";
import { openReview, type Review } from "../second-opinion";

/** `agent` is as it was given. A repair adds the tools that only the calls show, as `history` has for the gate. */
type Run = {
  agent: Agent;
  history: History;
  checking: Checking;
  options: EvolveOptions;
  review: Review;
  kept?: KeptRun;
};

export async function evolve(options: EvolveOptions): Promise<ExitStatus> {
  const loaded = await loadAgent(options);
  const review = openReview();
  if (options.out) await refuseIfUnwritable(options.out);

  return withChecking(loaded.agent, options, async (checking) => {
    const past = await collect(checking.calls);
    const runs = await playScenarios(loaded.agent, past, checking);
    const failed = failedCallsIn(
      withInferredTools(
        loaded.agent,
        past.map(({ call }) => call),
      ),
      runs,
    );
    const recorded = await historyOf(loaded.agent, [...past, ...failed], options, checking);
    const agent = recorded.live;
    const calls = await locateFailures(agent, recorded.calls, gateEffectsOf(checking));
    const history = { ...recorded, calls };
    warnOfStandIn(checking);
    const kept = options.data ? await keep(options.data, loaded, calls, checking) : undefined;
    const repairs = await repairAll({ agent: loaded.agent, history, checking, options, review, kept }).finally(() =>
      kept?.close(),
    );

    const winners = repairs.flatMap(({ failure, repair }): Winner[] =>
      repair.winner ? [{ failure, patch: repair.winner.patch }] : [],
    );
    const { kept: applied, leftOut } = await combineWinners(history, winners, gateEffectsOf(checking));
    const status = checking.models.budget.hasRefused
      ? EXIT.couldNotTell
      : statusOf(applied, repairs, [
          ...calls.flatMap(({ findings }) => findings.map(({ verdict }) => verdict)),
          ...runs,
        ]);
    const notices = [...new Set(applied.flatMap(({ patch }) => uploadNotice(agent.workflow, patch) ?? []))];
    const evolved = applied.reduce((workflow, { patch }) => applyPatch(workflow, patch), agent.workflow);
    const { json, reenter } = exportWorkflow(loaded.name, evolved, { notices, base: agent.workflow });
    const out = options.out && status === EXIT.ok ? options.out : null;
    if (out) await writeWhole(out, json);

    const { problems, models } = checking;
    const beforePublishing = [...notices, ...(out ? reenter : [])];
    const evolution: Evolution = { repairs, applied, leftOut, out, beforePublishing, spend: models.spend };
    if (options.json) await printJson({ ...evolutionJson(agent.workflow, evolution), problems });
    else await print(formatEnding(evolution, status));
    return status;
  });
}

async function playScenarios(given: Agent, past: CheckedCall[], checking: Checking): Promise<ScenarioRun[]> {
  if (!given.scenarios?.length) return [];
  const calls = past.map(({ call }) => call);
  const runs = await runScenarios(withInferredTools(given, calls), calls, checking);
  tell(describeRuns(runs));
  return runs;
}

async function keep(
  folder: string,
  { name, agent, documents }: LoadedAgent,
  calls: CheckedCall[],
  { models }: Checking,
): Promise<KeptRun & { close(): Promise<void> }> {
  const { keepRun } = await import("@/lib/features/repair/keep-run");
  return keepRun(folder, {
    name,
    workflow: agent.workflow,
    tools: agent.tools,
    documents,
    calls,
    model: models.agent.name,
  });
}

async function repairAll(run: Run): Promise<Evolution["repairs"]> {
  const { agent, history, options, checking } = run;
  const { calls } = history;
  const repairs: Evolution["repairs"] = [];
  const failures = groupFailures(agent.workflow, calls);
  const patchable = checking.stop.reason ? [] : failures.filter(({ cause }) => cause.kind !== "source");
  tellReplayEstimate(checking, await estimateRepairs({ ...history, agent }, patchable));
  for (const failure of failures) {
    if (!options.json) await print(formatFailure(agent.workflow, failure, calls));
    const repair = await withOpinions(run, failure, await repairOne(run, failure));
    if (!options.json) await print(formatRepair(agent.workflow, repair));
    warnOfPlainPatches(run, repair);
    repairs.push({ failure, repair });
  }
  return repairs;
}

async function repairOne({ agent, history, checking, options, kept }: Run, failure: Failure): Promise<Repair> {
  const { models, judge, stop } = checking;
  const unrepaired = { winner: null, generations: [] };
  if (failure.cause.kind === "source") return { ...unrepaired, outcome: "no_fix", reason: failure.cause.evidence };
  if (stop.reason) return { ...unrepaired, outcome: "inconclusive", reason: stop.reason };

  const keeping = await kept?.repairEffects(failure.key);
  const onEvent = (event: RepairEvent): Promise<void> | undefined => {
    if (event.type === "started") showProgress("Writing patches", "");
    if (event.type === "step") showGateProgress(event, models.requests);
    if (event.type === "proposed" && event.memoryNotice) warn(event.memoryNotice.message);
    return keeping?.onEvent(event);
  };
  return repairFailure(
    { ...history, agent, failure, rejected: keeping?.rejected },
    { models, judge, onEvent, memory: keeping?.memory, plainPatches: options.proposer === "rules" },
  );
}

function warnOfPlainPatches({ checking, options }: Run, { generations }: Repair): void {
  const plain = generations
    .flatMap(({ candidates }) => candidates)
    .filter((each) => each.writtenBy === "rules" && !each.fromMemory);
  if (plain.length === 0 || options.proposer === "rules" || !checking.models.proposer) return;
  warn(
    `The patch writer gave no usable wording for ${counted(plain.length, "patch", "patches")}, so a template was used.`,
  );
}

async function withOpinions({ history, review }: Run, failure: Failure, repair: Repair): Promise<Repair> {
  const generations = repair.generations.map(async (generation) => {
    const decisions = generation.decisions.map((decision, index) => {
      const candidate = required(generation.candidates[index], "the candidate");
      const workflow = asReplayed(history.live.workflow, candidate.patch);
      return review({ ...history, failures: [failure], workflow, decision, candidate });
    });
    return { ...generation, decisions: await Promise.all(decisions) };
  });
  return { ...repair, generations: await Promise.all(generations) };
}

function statusOf(applied: Winner[], repairs: Evolution["repairs"], checks: { outcome: string }[]): ExitStatus {
  if (applied.length > 0) return EXIT.ok;
  if (repairs.length > 0) {
    return repairs.some(({ repair }) => repair.outcome === "inconclusive") ? EXIT.couldNotTell : EXIT.wrong;
  }
  return checks.some(({ outcome }) => outcome === "inconclusive") ? EXIT.couldNotTell : EXIT.ok;
}
