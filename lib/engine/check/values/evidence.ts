import { LRUCache } from "lru-cache";
import { isRecord } from "@/lib/base/parse-json";
import { type Call, type FunctionCall, toolCallsOf } from "@/lib/engine/calls/call";
import { type Clock, clockAt } from "@/lib/engine/check/clock";
import { chunksOf, hasFailed, isLookup, parsed } from "@/lib/engine/check/tool-results";
import { asRows, eachFact, factsOf } from "@/lib/engine/knowledge/facts";
import { forCallers } from "@/lib/engine/knowledge/for-callers/for-callers";
import { readMarkdown } from "@/lib/engine/knowledge/formats/markdown";
import type { Fact, Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { sectionsOf } from "@/lib/engine/knowledge/sections";
import type { ValueKind } from "@/lib/engine/values/value";
import { type FactIndex, indexFacts } from "./listed/fact-index";
import { type Field, fieldsOf } from "./recorded/fields";

/** One tool call. `given` are its arguments, and `ago` counts turns. */
export type Answer = { fields: Field[]; given: Field[]; counts: number[]; ago: number };

/** What one turn is checked against. Each part is read only when a claim needs it. */
export type Evidence = {
  /** Newest first. Asking a tool the same thing again replaces its earlier answer. */
  answers(): Answer[];
  /** Of those answers and of the call's variables. */
  fields(): Field[];
  /** Whether those hold a value of this kind. */
  hasRecordsOf(kind: ValueKind): boolean;
  /** What is written down, highest rank first: the knowledge, a second source, and what the agent looked up. */
  lists(): FactIndex[];
  clock(): Clock;
  /** With no documents, an agent's facts are in its prompts, and a value that is missing here may well be right. */
  hasDocuments: boolean;
};

const RECENT_RESULTS = 40;
const CACHED_CHARACTERS = 2_000_000;

/** The lengths of a result's lists, such as its passengers, by which a price may be multiplied. */
function countsIn(data: unknown, depth = 0): number[] {
  if (!isRecord(data) || depth > 2) return [];
  return Object.values(data).flatMap((value) => (Array.isArray(value) ? value.length : countsIn(value, depth + 1)));
}

function answerOf(call: FunctionCall): Omit<Answer, "ago"> {
  const { name, arguments: input, result } = call;
  const [asked, source] = [parsed(input), { source: "tool", name } as const];
  const texts = Object.values(isRecord(asked) ? asked : {}).filter((value) => typeof value === "string");
  const about = [name, ...texts.filter((text) => text.length <= 60)];
  const data = parsed(result);
  // An error's words may hold a value worth repeating, and are no record.
  const read = fieldsOf(source, data, result, about);
  const fields = hasFailed(call) ? read.map((field) => ({ ...field, isLoose: true })) : read;
  const given = fieldsOf(source, asked, input, []).filter(({ isLoose }) => !isLoose);
  return { fields, given, counts: countsIn(data) };
}

function factsIn(name: string, text: string): Fact[] {
  const { sections } = forCallers(name, sectionsOf(readMarkdown(text)));
  return [...eachFact(sections.flatMap((section) => factsOf(name, section)))];
}

function foundFacts({ document, text, place }: Passage): Fact[] {
  return factsIn(document, text).map((fact) => ({ ...fact, citation: { ...fact.citation, place } }));
}

function lookedUp(lookup: FunctionCall): Fact[] {
  return chunksOf(lookup)
    .flatMap(({ name, text }) => factsIn(name, text))
    .map((fact) => ({ ...fact, citation: { ...fact.citation, name: lookup.name, place: fact.citation.name } }));
}

const indexed = (facts: Fact[], source: "knowledge" | "tool"): FactIndex[] =>
  facts.length > 0 ? [indexFacts([asRows(facts)], source)] : [];

function recentCalls({ turns }: Call, turn: number): { made: FunctionCall; ago: number }[] {
  const latest = new Map<string, { made: FunctionCall; ago: number }>();
  for (let at = turn; at >= 0 && latest.size < RECENT_RESULTS; at--) {
    const earlier = turns[at];
    for (const made of earlier ? toolCallsOf(earlier).reverse() : []) {
      const key = `${made.name}\n${made.arguments}`;
      if (!latest.has(key)) latest.set(key, { made, ago: turn - at });
    }
  }
  return [...latest.values()];
}

function once<Value>(read: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= read());
}

/** Replay judges the same results again and again. */
function remembered<Value extends object>(read: (call: FunctionCall) => Value): (call: FunctionCall) => Value {
  const known = new LRUCache<string, Value, FunctionCall>({
    max: 2_000,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
    memoMethod: (_key, _old, { context }) => read(context),
  });
  // A result too large for that is still read once for all the turns of its call.
  const own = new WeakMap<FunctionCall, Value>();
  return (call) => {
    const value = own.get(call) ?? known.memo(`${call.name}\n${call.arguments}\n${call.result}`, { context: call });
    own.set(call, value);
    return value;
  };
}

export function evidenceFrom(
  knowledge: Knowledge,
  verified: FactIndex,
): (call: Call, turn: number, found: Passage[]) => Evidence {
  const [readAnswer, readLookup] = [remembered(answerOf), remembered(lookedUp)];
  // The agent's copy of such a document still holds what the person left out or corrected.
  const overruled = knowledge.documents.flatMap(({ name, hasChoices }) => (hasChoices ? name : []));
  const readVariables = remembered(({ name, result }) =>
    fieldsOf({ source: "context", name }, parsed(result), result, []),
  );

  return (call, turn, found) => {
    const calls = recentCalls(call, turn);
    const lookups = calls.map(({ made }) => made).filter(isLookup);
    const answers = once(() => calls.flatMap(({ made, ago }) => (isLookup(made) ? [] : { ...readAnswer(made), ago })));
    const variables = { id: "", name: "variables", arguments: "", result: JSON.stringify(call.context) };
    const fields = once(() => [...answers().flatMap((answer) => answer.fields), ...readVariables(variables)]);
    return {
      answers,
      fields,
      hasRecordsOf: (kind) => fields().some(({ value }) => value.kind === kind),
      lists: once(() => [
        verified,
        ...indexed(found.flatMap(foundFacts), "knowledge"),
        ...indexed(
          lookups.flatMap(readLookup).filter(({ citation }) => !overruled.includes(citation.place ?? "")),
          "tool",
        ),
      ]),
      clock: once(() => clockAt(call, turn)),
      hasDocuments: knowledge.documents.length > 0 || lookups.length > 0,
    };
  };
}
