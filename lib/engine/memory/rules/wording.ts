import type { Brief } from "@/lib/engine/propose/brief";
import { requirementsFor } from "@/lib/engine/propose/operators/requirements";
import { isGeneralWord } from "@/lib/engine/propose/vocabulary";
import { functionsOn } from "@/lib/engine/replay/functions";
import { edgeFunctionName } from "@/lib/engine/workflow/function-names";
import { edgeOf, nodeOf } from "@/lib/engine/workflow/graph";
import { toolsOn } from "@/lib/engine/workflow/tools";
import { SLOT, type Slot } from "./rule";

const PLAIN_TEXT = /^[a-z\s.,;:!?'"()—–-]*$/i;
/** A capital inside a sentence marks a name, even one that is spelled like a common word. */
const NAME = /(?<=[a-z,;)] +)[A-Z][a-z]/;
const CALLING = String.raw`(?<=\b(?:[Cc]all|[Uu]se|[Ii]nvoke) (?:the )?)`;

/** The function is the one that `text` names, or else the likeliest. */
function slotValues(brief: Brief, text: string): Record<Slot, string | undefined> {
  const { agent, cause, signature, verdict, thing, topic, occasion, rule } = brief;
  const isOfExtraction = signature.failureType === "wrong_extraction";
  const misused = verdict.subject && !rule && !isOfExtraction ? [verdict.subject] : [];
  const doers = isOfExtraction
    ? toolsOn(nodeOf(agent.workflow, cause.node), agent.tools).filter(({ kind }) => kind === "action")
    : [];
  const functions = [...misused, ...[...requirementsFor(brief), ...doers].map(({ name }) => name)];
  return {
    rule: rule ?? undefined,
    variable: (isOfExtraction && verdict.subject) || undefined,
    function: functions.find((name) => namePattern(name).test(text)) ?? functions[0],
    route: cause.kind === "route" ? edgeFunctionName(edgeOf(agent.workflow, cause.edge)) : undefined,
    occasion,
    thing,
    topic,
  };
}

/**
 * The text with slots in place of its agent's own words, or null when any other word is not a general one. Words
 * are never dropped, since what is left of a sentence can mean the opposite.
 */
export function generalWording(text: string, brief: Brief): string | null {
  const values = slotValues(brief, text);
  const literal = (value?: string): RegExp | undefined => (value ? wholeWords(escaped(value)) : undefined);
  const named = (name?: string): RegExp | undefined => (name ? namePattern(name) : undefined);
  const { singulars, plurals } = kindWords(brief.topic);
  const patterns: [Slot, RegExp | undefined][] = [
    ["rule", literal(values.rule)],
    ["occasion", literal(values.occasion)],
    ["function", named(values.function)],
    ["variable", literal(values.variable)],
    ["route", named(values.route)],
    // "How long something takes" is both the thing and the topic, and is the topic only after "about".
    ["topic", wholeWords(`(?<=about )${escaped(brief.topic)}`)],
    ["thing", literal(values.thing)],
    ["topic", literal(values.topic)],
    ["thing", wholeWords(`(?:an?|any) (?:${singulars})(?: or (?:${singulars}))?`)],
    ["topic", wholeWords(`(?:${plurals})(?:(?:,|,? or|,? and) (?:${plurals}))*`)],
  ];
  if (text.search(SLOT) >= 0) return null;

  const wording = patterns
    .reduce((rest, [slot, pattern]) => (pattern ? rest.replace(pattern, `{${slot}}`) : rest), text)
    .replaceAll("’", "'")
    .replace(/[`*]/g, "")
    .trim();
  const rest = wording.replaceAll("{rule}", "It.").replace(SLOT, "it");
  const offered = [brief.cause.node, brief.speaker].flatMap((node) => functionsOn(brief.agent, node));
  const namesAnother = offered.some(({ offered }) => namePattern(offered.function.name).test(rest));
  const words = rest.match(/[a-z]+(?:'[a-z]+)?/gi) ?? [];
  const isGeneral = words.length > 0 && PLAIN_TEXT.test(rest) && !NAME.test(rest) && words.every(isGeneralWord);
  return isGeneral && !namesAnother ? wording : null;
}

/** Null when this agent has nothing for one of the slots. `draft` is the text that the wording takes the place of. */
export function filledWording(wording: string, brief: Brief, draft: string): string | null {
  const values = slotValues(brief, draft);
  const isComplete = [...wording.matchAll(SLOT)].every(([, slot]) => values[slot as Slot]);
  return isComplete ? wording.replace(SLOT, (_, slot: Slot) => values[slot] ?? "") : null;
}

/** "prices, fees or costs (workshop)" is also written "fees", or "a fee". */
function kindWords(topic: string): { singulars: string; plurals: string } {
  const plurals = (topic.split(" (")[0] ?? "").split(/, | or /).filter((noun) => /^[a-z]+s$/.test(noun));
  const nouns = topic.startsWith("how long") ? [] : plurals;
  const anyOf = (words: string[]): string => words.join("|") || "(?!)";
  return { singulars: anyOf(nouns.map((noun) => noun.slice(0, -1))), plurals: anyOf(nouns) };
}

/** A function may be named "no" or "done", so a one-word name counts only where the text says to call it. */
function namePattern(name: string): RegExp {
  return wholeWords(`${name.includes("_") ? "" : CALLING}\`?${escaped(name)}\`?`);
}

function wholeWords(pattern: string): RegExp {
  return new RegExp(String.raw`(?<![\w{])${pattern}(?![\w}])`, "g");
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
