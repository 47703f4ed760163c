import { blameCall, checkCall } from "@/lib/blame/check-call";
import type { CheckedCall } from "@/lib/blame/failure";
import type { Call } from "@/lib/calls/call";
import { streamCalls } from "@/lib/calls/read-calls";
import { InputError } from "@/lib/input/input-error";
import { stopsTheRun } from "@/lib/models/errors";
import type { Models } from "@/lib/models/open-models";
import { createJudge } from "@/lib/oracle/create-judge";
import type { Judge, Verdict } from "@/lib/oracle/verdict";
import type { Agent } from "@/lib/replay/agent";
import { workflowWarnings } from "@/lib/workflow/warnings";
import { filesAt, lineSource } from "./files";
import { loadRules } from "./load-agent";
import type { CallOptions } from "./options";
import { showProgress } from "./output/progress";
import { warn } from "./output/terminal";
import { withModels } from "./with-models";

const PROBLEMS_SHOWN = 20;

export type Checking = {
  models: Models;
  judge: Judge;
  /** In the order of the files, and never all in memory at once. */
  calls: AsyncGenerator<CheckedCall>;
  /** The calls that could not be read, and why the judge stopped if it did. Both fill as `calls` is read. */
  problems: string[];
  stop: { reason: string | null };
  recordedModel: string | undefined;
};

export async function withChecking<T>(
  agent: Agent,
  options: CallOptions,
  work: (checking: Checking) => Promise<T>,
): Promise<T> {
  for (const { message } of workflowWarnings(agent.workflow, agent.tools)) warn(message);
  const rules = options.rules ? await loadRules(options.rules) : [];
  const { paths } = await filesAt(options.calls, [".json", ".jsonl", ".ndjson"]);
  const problems: string[] = [];
  const onProblem = ({ message }: InputError): void => void problems.push(message);
  const stream = streamCalls(paths.map(lineSource), agent.workflow, agent.tools, onProblem);
  const first: Call = (await stream.next()).value;

  return withModels(options.maxRequests, first.model, (models) => {
    const judgeModel = options.judge === "model" ? models.judge : null;
    if (options.rules && !judgeModel) {
      throw new InputError(
        options.rules,
        null,
        "only a model can check rules. Set REGRAFT_JUDGE_MODEL, and leave out --judge values.",
      );
    }
    const judge = createJudge(agent.knowledge, judgeModel, { rules });
    const stop: Checking["stop"] = { reason: null };
    const check = (call: Call): Promise<CheckedCall> =>
      checkCall(agent, call, judge).catch((error: unknown) => {
        if (!stopsTheRun(error)) throw error;
        stop.reason ??= error.message;
        return checkValuesOnly(agent, call, error.message);
      });

    async function* checkAll(): AsyncGenerator<CheckedCall> {
      let batch = [first];
      let done = 0;
      for await (const call of stream) {
        if (batch.length >= 4 * models.agent.concurrency) {
          yield* await Promise.all(batch.map(check));
          done += batch.length;
          showProgress("Checking calls", String(done));
          batch = [];
        }
        batch.push(call);
      }
      yield* await Promise.all(batch.map(check));
      reportProblems(problems, stop.reason);
    }
    return work({ models, judge, calls: checkAll(), problems, stop, recordedModel: first.model });
  });
}

export async function collect(calls: AsyncIterable<CheckedCall>): Promise<CheckedCall[]> {
  const all: CheckedCall[] = [];
  for await (const call of calls) all.push(call);
  return all;
}

/** With the model judge gone, values are still checked, but a turn that it would have read has not passed. */
async function checkValuesOnly(agent: Agent, call: Call, reasoning: string): Promise<CheckedCall> {
  const verdicts = await createJudge(agent.knowledge, null).judgeCall(call);
  const unjudged = (verdict: Verdict): Verdict =>
    verdict.outcome === "pass" && !verdict.checked ? { ...verdict, outcome: "inconclusive", reasoning } : verdict;
  return blameCall(agent, call, verdicts.map(unjudged));
}

function reportProblems(problems: string[], stopReason: string | null): void {
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) warn(`Skipped ${problem}`);
  if (problems.length > PROBLEMS_SHOWN)
    warn(`Skipped ${problems.length - PROBLEMS_SHOWN} more; --json lists them all.`);
  if (stopReason) warn(`Not every call was judged. ${stopReason}`);
}
