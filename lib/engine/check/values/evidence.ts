import { LRUCache } from "lru-cache";
import { isRecord } from "@/lib/base/parse-json";
import { type Call, type FunctionCall, toolCallsOf } from "@/lib/engine/calls/call";
import { chunksOf, isLookup, parsed } from "@/lib/engine/check/tool-results";
import { factsOf } from "@/lib/engine/knowledge/facts";
import { readMarkdown } from "@/lib/engine/knowledge/formats/markdown";
import type { Fact, Knowledge, Passage } from "@/lib/engine/knowledge/knowledge";
import { sectionsOf } from "@/lib/engine/knowledge/sections";
import { type Entry, entriesOf, type FactIndex, indexEntries } from "./fact-index";
import { jsonFacts } from "./json-facts";

/** What one turn is checked against, highest rank first. */
export type Evidence = {
  tools: FactIndex;
  /** Whether a tool gave this fact no more than `ago` turns ago. */
  isAnsweredWithin(ago: number, entry: Entry): boolean;
  context: FactIndex;
  knowledge: FactIndex;
  /** What a second source holds on this turn. */
  found: FactIndex;
  /** Read only when the knowledge is silent. */
  lookups(): FactIndex;
  /** With no documents, an agent's facts are in its prompts, and a value that is missing here may well be right. */
  hasDocuments: boolean;
};

const RECENT_RESULTS = 20;
const CACHED_CHARACTERS = 2_000_000;
const NOTHING = indexEntries([]);

function toolEntries({ name, arguments: input, result }: FunctionCall): Entry[] {
  const asked = parsed(input);
  const about = Object.values(isRecord(asked) ? asked : {}).filter(
    (value) => typeof value === "string" && !/\d{3}/.test(value),
  );
  return entriesOf(jsonFacts(name, parsed(result), result, about.join(" ").slice(0, 120)), "tool");
}

function factsIn(name: string, text: string): Fact[] {
  return sectionsOf(readMarkdown(text)).flatMap((section) => factsOf(name, section));
}

function foundEntries({ document, text, place }: Passage): Entry[] {
  const facts = factsIn(document, text).map((fact) => ({ ...fact, citation: { ...fact.citation, place } }));
  return entriesOf(facts, "knowledge");
}

function lookupEntries(lookup: FunctionCall): Entry[] {
  const facts = chunksOf(lookup).flatMap(({ name, text }) => factsIn(name, text));
  return entriesOf(
    facts.map((fact) => ({ ...fact, citation: { ...fact.citation, name: lookup.name, place: fact.citation.name } })),
    "tool",
  );
}

/** The latest results, newest first. Asking a tool the same thing again replaces its earlier answer. */
function recentCalls({ turns }: Call, turn: number): FunctionCall[] {
  const latest = new Map<string, FunctionCall>();
  for (let at = turn; at >= 0 && latest.size < RECENT_RESULTS; at--) {
    const earlier = turns[at];
    for (const call of earlier ? toolCallsOf(earlier).reverse() : []) {
      const key = `${call.name}\n${call.arguments}`;
      if (!latest.has(key)) latest.set(key, call);
    }
  }
  return [...latest.values()];
}

export function evidenceFrom(knowledge: Knowledge): (call: Call, turn: number, found: Passage[]) => Evidence {
  const verified = indexEntries(entriesOf(knowledge.facts, "knowledge"));
  // Replay judges the same results again and again.
  const read = new LRUCache<string, Entry[], () => Entry[]>({
    max: 2_000,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
    memoMethod: (_key, _old, { context }) => context(),
  });
  const indexOf = (calls: FunctionCall[], entries: (call: FunctionCall) => Entry[]): FactIndex =>
    calls.length === 0
      ? NOTHING
      : indexEntries(
          calls.flatMap((call) =>
            read.memo(`${call.name}\n${call.arguments}\n${call.result}`, { context: () => entries(call) }),
          ),
        );

  return (call, turn, found) => {
    const calls = recentCalls(call, turn);
    const lookups = calls.filter(isLookup);
    const variables = JSON.stringify(call.context);
    const readVariables = (): Entry[] => entriesOf(jsonFacts("variables", call.context, variables, ""), "context");
    let lookedUp: FactIndex | undefined;
    return {
      tools: indexOf(
        calls.filter((made) => !isLookup(made)),
        toolEntries,
      ),
      isAnsweredWithin: (ago, { fact: { citation } }) =>
        call.turns
          .slice(turn - ago, turn + 1)
          .flatMap(toolCallsOf)
          .some(({ name, result }) => name === citation.name && result.includes(citation.text)),
      context: variables === "{}" ? NOTHING : indexEntries(read.memo(variables, { context: readVariables })),
      knowledge: verified,
      found: found.length > 0 ? indexEntries(found.flatMap(foundEntries)) : NOTHING,
      lookups: () => {
        lookedUp ??= indexOf(lookups, lookupEntries);
        return lookedUp;
      },
      hasDocuments: knowledge.documents.length > 0 || lookups.length > 0,
    };
  };
}
