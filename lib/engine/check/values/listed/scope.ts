import type { Claim } from "@/lib/engine/check/values/claims";
import type { Mention } from "@/lib/engine/check/values/mentions";
import { contentWords } from "@/lib/engine/knowledge/words";
import { type Binding, bind } from "./bind";
import { type Entry, type FactIndex, indexEntries } from "./fact-index";

/** All that a catalogue says under one name, such as "Grove RT875E". */
type Scope = { words: string[]; entries: Entry[]; index?: FactIndex };

const scopesOfIndex = new WeakMap<FactIndex, Map<string, Scope[]>>();

/** Scopes by their last word. A document's title names no one thing, and one word is too little to go by. */
function scopesOf(index: FactIndex): Map<string, Scope[]> {
  const known = scopesOfIndex.get(index);
  if (known) return known;
  const byName = new Map<string, Scope>();
  for (const entry of index.entries) {
    for (const heading of entry.fact.section.filter((text, depth) => depth > 0 || /\d/.test(text))) {
      const scope = byName.get(heading) ?? { words: contentWords(heading), entries: [] };
      byName.set(heading, scope);
      scope.entries.push(entry);
    }
  }
  const scopes = new Map<string, Scope[]>();
  for (const scope of byName.values()) {
    const last = scope.words.length > 1 ? scope.words.at(-1) : undefined;
    if (last) scopes.get(last)?.push(scope) ?? scopes.set(last, [scope]);
  }
  scopesOfIndex.set(index, scopes);
  return scopes;
}

/** Of the headings that the nearest mention says in full, a model's name goes before "Main boom". */
function scopeNamed(mentions: Mention[], index: FactIndex): Scope | undefined {
  const scopes = scopesOf(index);
  if (scopes.size === 0) return undefined;
  const named = mentions.flatMap(({ text }) => {
    const said = new Set(contentWords(text));
    const complete = [...said]
      .flatMap((word) => scopes.get(word) ?? [])
      .filter(({ words }) => words.every((word) => said.has(word)));
    return complete.sort((a, b) => b.words.length - a.words.length);
  });
  return named.find(({ words }) => words.some((word) => /^\d/.test(word))) ?? named[0];
}

/** "Capacity" is listed for every model, so it must come from the section of the model that was named. */
export function bindInScope(claim: Claim, mentions: Mention[], index: FactIndex): Binding | null {
  const binding = bind(claim, mentions, index);
  const [first, ...others] = binding?.wide ?? [];
  const isRepeated = others.some(
    ({ fact }) => fact.subject === first?.fact.subject && fact.section.join() !== first.fact.section.join(),
  );
  const isSpecification = claim.value.kind === "measure" || claim.value.kind === "count";
  const scope =
    isSpecification || (isRepeated && binding?.namedAt !== Infinity) ? scopeNamed(mentions, index) : undefined;
  if (!scope) return binding;
  scope.index ??= indexEntries(scope.entries);
  const scoped = bind(claim, mentions, scope.index);
  // A price that the section lacks may still apply to it from elsewhere.
  return isSpecification || scoped?.namedAt === binding?.namedAt ? scoped : binding;
}
