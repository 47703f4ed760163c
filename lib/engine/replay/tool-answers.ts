import { type Call, type FunctionCall, toolCallsOf } from "@/lib/engine/calls/call";
import { argumentsOf, TRANSFER_RESULT, wasUnavailable } from "@/lib/engine/calls/results";
import type { Knowledge } from "@/lib/engine/knowledge/knowledge";
import { contentWords } from "@/lib/engine/knowledge/words";
import { isFailedRequest } from "@/lib/engine/models/errors";
import { pythonJson, respaceJson } from "@/lib/engine/workflow/python-json";
import type { Tool } from "@/lib/engine/workflow/tools";
import type { Agent, ToolSample } from "./agent";
import { argumentsKey, sameArguments } from "./same-arguments";

type Asked = Pick<FunctionCall, "name" | "arguments">;
export type Chunk = { text: string; filename: string; similarity: number; chunk_index: number };
type Answer = Pick<FunctionCall, "result" | "answeredFrom">;

/** `tool` is null for the document lookup. Throws `NoToolAnswerError` when nothing on record can answer. */
export type AnswerTool = (asked: Asked, tool: Tool | null) => Answer | Promise<Answer>;

export class NoToolAnswerError extends Error {
  override readonly name = "NoToolAnswerError";

  constructor(readonly functionName: string) {
    super(
      `The agent called ${functionName}, and neither a recorded call nor a saved tool answer shows what it would answer.`,
    );
  }
}

const CHUNKS_PER_LOOKUP = 3;

function ranIn(turns: Call["turns"]): FunctionCall[] {
  return turns.flatMap(toolCallsOf).filter((call) => !wasUnavailable(call));
}

/** An answer that a model made up stays marked, however often it is played again. */
function fromThisCall({ result, answeredFrom }: FunctionCall): Answer {
  return { result, answeredFrom: answeredFrom === "written" ? "written" : "this_call" };
}

/** Gives the answerer for one turn of one recorded call, or for several as one, or for a new call when there is none. */
export function toolAnswers(
  { knowledge, toolSamples = [] }: Agent,
  calls: Call[],
): (call?: Call, turn?: number, turns?: number) => AnswerTool {
  const keyOf = (asked: Asked): string => `${asked.name} ${argumentsKey(asked)}`;
  const everywhere = new Map(
    calls
      .flatMap((call) => ranIn(call.turns))
      .filter(({ answeredFrom }) => answeredFrom !== "written")
      .map((ran) => [keyOf(ran), ran]),
  );

  return (call, turn = 0, turns = 1) => {
    const thisTurn = ranIn(call?.turns.slice(turn, turn + turns) ?? []);
    // A tool can answer differently over a call, so this turn's answers come first, each used once before any twice.
    const thisCall = [...thisTurn, ...ranIn(call?.turns ?? [])];
    const used = new Set<FunctionCall>();
    return (asked, tool) => {
      const exact = thisCall.filter((ran) => keyOf(ran) === keyOf(asked));
      const own = exact.find((ran) => thisTurn.includes(ran) && !used.has(ran)) ?? exact[0];
      if (own) {
        used.add(own);
        return fromThisCall(own);
      }
      if (!tool && knowledge.documents.length > 0) return searchDocuments(knowledge, asked);

      const sameName = thisTurn.filter((ran) => ran.name === asked.name);
      const reworded = sameName.find((ran) => sameArguments(ran, asked));
      const other = everywhere.get(keyOf(asked));
      if (other && !reworded) return { result: other.result, answeredFrom: "another_call" };
      const sample = reworded ? undefined : sampleFor(toolSamples, asked);
      if (sample) return sample;
      if (reworded) return fromThisCall(reworded);
      // This lets the turn finish, so that the gate can see what else the agent does. Such a try never passes.
      if (sameName[0]) return { result: sameName[0].result, answeredFrom: "other_arguments" };
      if (tool?.kind === "transfer") return { result: TRANSFER_RESULT, answeredFrom: "engine" };
      throw new NoToolAnswerError(asked.name);
    };
  };
}

export function sampleFor(all: ToolSample[], asked: Asked): Answer | undefined {
  const samples = all.filter(({ name }) => name === asked.name);
  const sample =
    samples.find((each) => each.arguments !== null && sameArguments({ arguments: each.arguments }, asked)) ??
    samples.find((each) => each.arguments === null);
  return sample && { result: respaceJson(sample.result), answeredFrom: "sample" };
}

function searchDocuments(knowledge: Knowledge, asked: Asked): Answer {
  const query = queryOf(asked);
  const words = contentWords(query);
  const chunks = knowledge.searchAsWritten(query, CHUNKS_PER_LOOKUP).map(({ text, document }, index) => {
    const held = new Set(contentWords(text));
    const share = words.filter((word) => held.has(word)).length / Math.max(words.length, 1);
    return { text, filename: document, similarity: Number(share.toFixed(4)), chunk_index: index };
  });
  return { result: lookupResult(chunks, query), answeredFrom: "documents" };
}

export function queryOf(asked: Asked): string {
  return String(argumentsOf(asked).query ?? "");
}

/** Python writes a whole similarity as 1.0. */
export function lookupResult(chunks: Chunk[], query: string): string {
  const json = pythonJson({ chunks, query, total_results: chunks.length });
  return json.replace(/(", "similarity": -?\d+)(?=, "chunk_index")/g, "$1.0");
}

/** One replay could not be finished, and the next may well be. */
export function isFailedTry(error: unknown): error is Error {
  return error instanceof NoToolAnswerError || isFailedRequest(error);
}
