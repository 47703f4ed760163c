import type { InputError } from "@/lib/base/input-error";
import type { Call } from "@/lib/engine/calls/call";
import { CALL_EXTENSIONS } from "@/lib/engine/calls/call-forms";
import { streamCalls } from "@/lib/engine/calls/read-calls";
import type { Agent } from "@/lib/engine/replay/agent";
import { workflowWarnings } from "@/lib/engine/workflow/warnings";
import { tellCheckEstimate } from "./estimates";
import { canBeReadTwice, filesAt, lineSource } from "./files";
import type { JudgedCall } from "./judging";
import { type Judging, openJudging } from "./judging";
import type { CallOptions } from "./options";
import { showProgress } from "./output/progress";
import { warn } from "./output/terminal";
import { type CappedModels, withModels } from "./with-models";

const PROBLEMS_SHOWN = 20;

export type Checking = Judging & {
  models: CappedModels;
  /** In the order of the files, and never all in memory at once. */
  calls: AsyncGenerator<JudgedCall>;
  /** The calls that could not be read. It fills as `calls` is read. */
  problems: string[];
};

/** The first call, or else the `example`, names the agent's own model. */
export async function withChecking<T>(
  agent: Agent,
  options: CallOptions,
  work: (checking: Checking) => Promise<T>,
  example?: Call,
): Promise<T> {
  for (const { message } of workflowWarnings(agent.workflow, agent.tools)) warn(message);
  const { paths = [], ignored = [] } = options.calls ? await filesAt(options.calls, CALL_EXTENSIONS) : {};
  for (const path of ignored) warn(`${path} was not read: it is not a kind of file of calls that Regraft knows.`);
  const problems: string[] = [];
  const onProblem = ({ message }: InputError): void => void problems.push(message);
  const read = (report: typeof onProblem): ReturnType<typeof streamCalls> =>
    streamCalls(paths.map(lineSource), agent.workflow, agent.tools, report);
  const stream = options.calls ? read(onProblem) : undefined;
  const first: Call | undefined = (await stream?.next())?.value;

  return withModels(options, first ?? example, async (models) => {
    const judging = { ...(await openJudging(agent, models, options)), models };
    const { check, stop, judgeModel } = judging;
    if (judgeModel && options.calls && (await canBeReadTwice(options.calls))) {
      await tellCheckEstimate(
        agent,
        judging,
        read(() => {}),
        options.sample,
      );
    }

    async function* checkAll(): AsyncGenerator<JudgedCall> {
      let batch = first ? [first] : [];
      let done = 0;
      for await (const call of stream ?? []) {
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
    return work({ ...judging, calls: checkAll(), problems });
  });
}

export async function collect<T>(calls: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const call of calls) all.push(call);
  return all;
}

function reportProblems(problems: string[], stopReason: string | null): void {
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) warn(`Skipped ${problem}`);
  if (problems.length > PROBLEMS_SHOWN)
    warn(`Skipped ${problems.length - PROBLEMS_SHOWN} more; --json lists them all.`);
  if (stopReason) warn(`Not every call was judged. ${stopReason}`);
}
