import { sameValue } from "@/lib/engine/values/same-value";
import type { Fact, Knowledge } from "./knowledge";
import { subjectWords } from "./subject-words";

/** Two documents give different values for one thing. */
export type Disagreement = { first: Fact; second: Fact };

function thingOf({ subject, qualifier, value, bound }: Fact): string | null {
  const words = [...new Set(subjectWords(`${subject} ${qualifier ?? ""}`))].sort();
  const isContact = value.kind === "phone" || value.kind === "address";
  if (words.length === 0 && !isContact) return null;
  const dimension = value.kind === "measure" || value.kind === "count" ? value.unit : "";
  return [value.kind, dimension, bound === "limit", ...words].join(" ");
}

/** A document that lists a thing under several headings or records only disagrees where those match too. */
function settingOf({ section, related }: Fact): string {
  return subjectWords(`${section.at(-1) ?? ""} ${related.replace(/\S*\d\S*/g, "")}`).join(" ");
}

function grouped(facts: Fact[], keyOf: (fact: Fact) => string | null): Map<string, Fact[]> {
  const groups = new Map<string, Fact[]>();
  for (const fact of facts) {
    const key = keyOf(fact);
    if (key !== null) groups.get(key)?.push(fact) ?? groups.set(key, [fact]);
  }
  return groups;
}

function between(ours: Fact[], theirs: Fact[]): Disagreement[] {
  const isUnique = ours.length === 1 && theirs.length === 1;
  const keyOf = (fact: Fact): string => (isUnique ? "" : settingOf(fact));
  const others = grouped(theirs, keyOf);
  return [...grouped(ours, keyOf)].flatMap(([key, facts]) => {
    const rivals = others.get(key) ?? [];
    const [[first], [second]] = [facts, rivals];
    const agree = facts.some((fact) => rivals.some((rival) => sameValue(fact.value, rival.value)));
    return first && second && !agree ? [{ first, second }] : [];
  });
}

export function findDisagreements({ facts }: Knowledge): Disagreement[] {
  return [...grouped(facts, thingOf).values()].flatMap((alike) => {
    const documents = [...grouped(alike, ({ citation }) => citation.name).values()];
    return documents.flatMap((ours, index) => documents.slice(index + 1).flatMap((theirs) => between(ours, theirs)));
  });
}
