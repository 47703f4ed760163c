import type { Failure, Finding, RootCause, Signature } from "@/lib/engine/blame/failure";
import type { Call } from "@/lib/engine/calls/call";
import type { Verdict } from "@/lib/engine/check/verdict";
import type { Agent } from "@/lib/engine/replay/agent";
import { findValues } from "@/lib/engine/values/find-values";
import type { ValueKind } from "@/lib/engine/values/value";
import { isEndNode, nodeName } from "@/lib/engine/workflow/graph";
import type { Patch } from "@/lib/engine/workflow/patch";

/** A fix that went badly for earlier failures of the same shape. `rejectedAs` counts people's reason codes. */
export type Lesson = {
  fix: string;
  tried: number;
  failedReplay: number;
  rolledBack: number;
  rejectedAs: Record<string, number>;
};

/** What a patch is written from. `calls` are the failing calls, which lint reads and no writer is shown. */
export type Brief = {
  agent: Agent;
  cause: Exclude<RootCause, { kind: "source" }>;
  signature: Signature;
  speaker: string;
  verdict: Verdict;
  /** The kind of thing that went wrong, as in "never guess a price". */
  thing: string;
  /** The same in the plural, with the knowledge's own heading where it has one, as in "questions about prices". */
  topic: string;
  /** When a routing patch applies, as in "take this when the caller asks about prices". */
  occasion: string;
  calls: Call[];
  rejected: { patch: Patch; reason: string }[];
  lessons?: Lesson[];
  /** Passages that no patch may change. */
  locked?: string[];
  /** A designer has seen the `offered` patches and wants others. The `hint` may be empty. */
  more?: { hint: string; offered: Patch[] };
};

const THINGS: Partial<Record<ValueKind, [one: string, many: string]>> = {
  amount: ["a price or other amount", "prices, fees or costs"],
  time: ["a time", "times or opening hours"],
  date: ["a date", "dates"],
  duration: ["how long something takes or lasts", "how long something takes or lasts"],
  measure: ["a size, weight or other measure", "sizes, weights or other measures"],
  percentage: ["a rate or percentage", "rates or percentages"],
  phone: ["a phone number", "phone numbers"],
  address: ["an address", "addresses"],
};

export function briefFor(agent: Agent, failure: Failure, finding: Finding, calls: Call[]): Omit<Brief, "rejected"> {
  const { cause, signature } = failure;
  if (cause.kind === "source") throw new Error(`No patch can fix ${cause.source}.`);
  const { verdict, speakingNode } = finding;
  const [value] = findValues(verdict.wrongSpan?.text ?? verdict.truth ?? "");
  const [thing, many] = (value && THINGS[value.kind]) ?? ["a fact, figure or policy", "facts, figures or policies"];
  const fact = agent.knowledge.facts.find(({ citation }) => citation.text === verdict.citation?.text);
  const heading = fact?.section.at(-1)?.toLowerCase();
  const topic = heading && !many.includes(heading) && findValues(heading).length === 0 ? `${many} (${heading})` : many;
  let occasion = `the caller asks about ${topic}`;
  if (cause.kind === "route" && isEndNode(agent.workflow, cause.shouldReach)) occasion = "the caller is finished";
  else if (cause.kind === "route" && !value)
    occasion = `the caller needs ${nodeName(agent.workflow, cause.shouldReach)}`;
  return { agent, cause, signature, speaker: speakingNode, verdict, thing, topic, occasion, calls };
}
