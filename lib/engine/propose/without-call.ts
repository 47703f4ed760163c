import type { Call } from "@/lib/engine/calls/call";
import { functionCallsOf } from "@/lib/engine/calls/call";
import { DAY_WORD } from "@/lib/engine/check/plain/days";
import { contentWords } from "@/lib/engine/knowledge/words";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import type { ValueKind } from "@/lib/engine/values/value";
import { variablesOf } from "@/lib/engine/workflow/extraction";
import { edgeFunctionName, LOOKUP_FUNCTION } from "@/lib/engine/workflow/function-names";
import { isGeneralWord } from "./vocabulary";

const GAP = "[…]";
const WORD = /[\p{L}\p{M}\d_]+(?:['’][\p{L}]+)?/gu;
const QUOTATION = /"[^"]*"|“[^”]*”|«[^»]*»|„[^“”]*[“”]|「[^」]*」|‘.*?’(?!\p{L})|(?<![\p{L}\d])'.*?'(?![\p{L}\d])/gsu;
const ADDRESS = /\S*(?:@|:\/\/|www\.)\S*/g;
/** So many words in a row are a quotation, however common each is. */
const COPIED_WORDS = 3;
const LONGEST_ACCOUNT = 600;

const VALUES: Partial<Record<ValueKind, string>> = {
  amount: "[an amount]",
  time: "[a time]",
  date: "[a date]",
  duration: "[a length of time]",
  phone: "[a phone number]",
  address: "[an address]",
};

const MARKER = /\[(?:…|an? (?:amount|time|date|day|length of time|phone number|address|number))\]/g;

const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

function runsIn(words: string[]): string[] {
  return words.slice(COPIED_WORDS - 1).map((_, at) => words.slice(at, at + COPIED_WORDS).join(" "));
}

function designersText({ workflow, tools, knowledge }: Agent): { names: string; all: string } {
  const names = [
    LOOKUP_FUNCTION,
    ...workflow.nodes.flatMap((node) => [node.data.name, ...variablesOf(node).map(({ name }) => name)]),
    ...workflow.edges.flatMap((edge) => [edge.data.label, edgeFunctionName(edge)]),
    ...tools.flatMap(({ name, parameters }) => [name, ...parameters.map((parameter) => parameter.name)]),
    ...knowledge.documents.map(({ name }) => name),
  ].join("\n");
  const texts = [...workflow.nodes.map(({ data }) => data.prompt), ...workflow.edges.map(({ data }) => data.condition)];
  return { names, all: [names, ...texts].join("\n") };
}

/**
 * Gives what a judge or the gate said of these calls with nothing of the calls left in it: no quotation, value or
 * name, and no word that was said in them unless it is a common one or the designer's own. `lines` were also said.
 */
export function withoutCalls(agent: Agent, calls: Call[], lines: string[] = []): (text: string) => string {
  const designer = designersText(agent);
  const [names, ownWords] = [new Set(designer.names.match(WORD)), new Set(contentWords(designer.all))];
  const callers = [...lines, ...calls.flatMap(({ turns }) => turns.map(({ caller }) => caller ?? ""))];
  const records = calls.flatMap(({ turns, context, extracted }) => [
    JSON.stringify([context, extracted]),
    ...turns.flatMap((turn) => [
      turn.reply,
      ...functionCallsOf(turn).flatMap((made) => [made.name, made.arguments, made.result]),
    ]),
  ]);
  const said = new Set([...callers, ...records].flatMap(contentWords));
  const spoken = new Set(callers.flatMap((line) => runsIn(wordsIn(line))));
  const ownRuns = new Set(runsIn(wordsIn(designer.all)));
  const people = new Set(calls.flatMap(personalDetailsOf).flatMap((detail) => detail.match(WORD) ?? []));

  function isSafe(word: string, opensASentence: boolean): boolean {
    if (people.has(word)) return false;
    if (names.has(word)) return true;
    if (/[\d_]/.test(word) || (/^\p{Lu}/u.test(word) && !opensASentence)) return false;
    const stems = contentWords(word);
    if (isGeneralWord(word.replace("’", "'")) || stems.every((stem) => ownWords.has(stem))) return true;
    // A judge writes in English, so any other script is from the call.
    return /^[a-z'’]+$/i.test(word) && !stems.some((stem) => said.has(stem));
  }

  return (text) => {
    // A node's name stands in quotation marks too, and is the designer's own.
    const named = agent.workflow.nodes.reduce(
      (rest, { data: { name } }) => rest.replaceAll(`“${name}” node`, () => `${name} node`),
      text,
    );
    const unquoted = named.replace(QUOTATION, GAP).replace(ADDRESS, GAP).replace(DAY_WORD, "[a day]");
    const plain = findValues(unquoted).reduceRight(
      (rest, { kind, start, end }) => rest.slice(0, start) + (VALUES[kind] ?? "[a number]") + rest.slice(end),
      unquoted,
    );
    const copied = runsIn(wordsIn(plain.replace(MARKER, " "))).flatMap((run, at) =>
      spoken.has(run) && !ownRuns.has(run) ? Array.from({ length: COPIED_WORDS }, (_, step) => at + step) : [],
    );
    let position = -1;
    return plain
      .replace(new RegExp(`${MARKER.source}|${WORD.source}`, "gu"), (word, offset: number) => {
        if (word.startsWith("[")) return word;
        position++;
        return !copied.includes(position) && isSafe(word, /(?:^|[.!?]\s+)$/.test(plain.slice(0, offset))) ? word : GAP;
      })
      .replace(/\[…\](?:[\s,'’/-]*\[…\])+/g, GAP)
      .slice(0, LONGEST_ACCOUNT);
  };
}

/** The names by which callers introduced themselves, or that the call's variables give them. */
export function personalDetailsOf({ context, turns }: Call): string[] {
  const introduced = turns.flatMap(
    ({ caller }) => caller?.match(/(?<=\b(?:[Mm]y name is|[Tt]his is|I'm|I am) )\p{Lu}\p{L}{2,}/gu) ?? [],
  );
  const given = Object.entries(context).flatMap(([key, value]) =>
    /(first|last|full|caller|customer|patient)_?name|^name$/i.test(key) && typeof value === "string" ? [value] : [],
  );
  return [...introduced, ...given].filter((detail) => detail.length > 2);
}
