import { createHash } from "node:crypto";
import { InputError } from "@/lib/base/input-error";
import { LIMITS } from "@/lib/base/limits";
import { isRecord } from "@/lib/base/parse-json";
import { linesIn, refuseIfLarger, type SourceFile } from "@/lib/base/source-file";
import type { Workflow } from "@/lib/engine/workflow/schema";
import type { Tool } from "@/lib/engine/workflow/tools";
import { type Call, type Turn, toolCallsOf } from "./call";
import { CallError, refuseLongUtterances } from "./call-error";
import { callWithoutCards } from "./call-without-cards";
import { callFromRun } from "./dograh-run";
import { callFromPlain } from "./plain-call";
import { type LineSource, recordsOf } from "./records";
import { asTurns } from "./transcripts/as-turns";
import { partOf } from "./transcripts/names";

const NO_REPLY = "it holds no reply of the agent, so there is nothing to check.";

export async function readCalls(
  files: SourceFile[],
  workflow: Workflow,
  tools: Tool[],
): Promise<{ calls: Call[]; problems: InputError[] }> {
  const sources = files.map((file): LineSource => {
    refuseIfLarger(file.name, file.bytes.length, LIMITS.callsFileBytes);
    return { name: file.name, lines: () => linesIn([file.bytes]) };
  });
  const calls: Call[] = [];
  const problems: InputError[] = [];
  for await (const call of streamCalls(sources, workflow, tools, (problem) => problems.push(problem))) calls.push(call);
  return { calls, problems };
}

export async function* streamCalls(...from: Parameters<typeof streamUnmaskedCalls>): AsyncGenerator<Call> {
  for await (const call of streamUnmaskedCalls(...from)) yield callWithoutCards(call);
}

/**
 * Yields each call once. A bad one goes to `onProblem` and stops nothing, unless no call at all can be read. Card
 * numbers are still in them: this is for the store, which masks all that it saves.
 */
export async function* streamUnmaskedCalls(
  sources: LineSource[],
  workflow: Workflow,
  tools: Tool[],
  onProblem: (problem: InputError) => void,
): AsyncGenerator<Call> {
  const digests = new Map<string, string>();
  const isNew = (call: Call): boolean => {
    const digest = createHash("sha1").update(JSON.stringify(call.turns)).digest("base64");
    const known = digests.get(call.id);
    if (known && known !== digest) throw new CallError("a different call has the same id");
    digests.set(call.id, digest);
    return !known;
  };
  let firstProblem: InputError | undefined;
  const report = (problem: InputError): void => {
    firstProblem ??= problem;
    onProblem(problem);
  };

  let hasReplies = false;
  // A Dograh run's silence is the agent's own, so it counts even in a file by itself.
  const silentRuns: Call[] = [];
  for (const source of sources) {
    // Calls wait here until the file shows a reply. Without one, all would pass as having nothing wrong.
    let silent: Call[] | null = [];
    for await (const { value, place } of recordsOf(source, report)) {
      try {
        const call = withItsForm(callFrom(value, workflow, tools), source);
        refuseLongUtterances(call);
        const fresh = isNew(call) ? [call] : [];
        if (silent && call.turns.every(isSilent))
          (isRun(value) && sources.length > 1 ? silentRuns : silent).push(...fresh);
        else {
          yield* [...(silent ?? []), ...fresh];
          [silent, hasReplies] = [null, true];
        }
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        const id = isRecord(value) && value.id !== undefined && !isRecord(value.id) ? `call "${value.id}"` : null;
        report(new InputError(source.name, [place, id].filter(Boolean).join(", ") || null, `${error.message}.`));
      }
    }
    if (silent?.length) report(new InputError(source.name, null, NO_REPLY));
  }
  if (sources[0] && !hasReplies)
    throw (
      firstProblem ?? new InputError(sources[0].name, null, silentRuns.length > 0 ? NO_REPLY : "it holds no calls.")
    );
  yield* silentRuns;
}

const isSilent = (turn: Turn): boolean => turn.reply.trim() === "" && toolCallsOf(turn).length === 0;

const isRun = (value: unknown): boolean => isRecord(value) && "logs" in value;

/** That a transcript in text or CSV shows no tool does not mean that none ran. */
function withItsForm(call: Call, { name }: LineSource): Call {
  const isWordsOnly =
    /\.(?:txt|csv|tsv)$/i.test(name) && !call.logged && call.turns.every((turn) => toolCallsOf(turn).length === 0);
  return isWordsOnly ? { ...call, wordsOnly: true } : call;
}

function callFrom(value: unknown, workflow: Workflow, tools: Tool[]): Call {
  if (isRecord(value)) {
    if (isRun(value)) return callFromRun(value, workflow, tools);
    if (partOf(value, "lines") !== undefined) return callFromPlain(asTurns(value), workflow);
    if ("nodes" in value || "workflow_definition" in value) throw new CallError("it is a workflow, not a call");
  }
  throw new CallError('it is neither a Dograh run (with "logs") nor a call with "turns" or "messages"');
}
