const MAX_TERMS = 30;

/**
 * The one way in which words choose among facts. Groups the facts by which of the said terms they have, and drops a
 * group when another has those terms and more.
 */
export function bestGroups<Item>(
  items: Item[],
  said: ReadonlySet<string>,
  termsOf: (item: Item) => Iterable<string>,
): Item[][] {
  const bits = new Map<string, number>();
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    let mask = 0;
    for (const term of termsOf(item)) {
      if (!said.has(term)) continue;
      const bit = bits.get(term) ?? 1 << (bits.size % MAX_TERMS);
      bits.set(term, bit);
      mask |= bit;
    }
    const group = groups.get(mask);
    if (group) group.push(item);
    else groups.set(mask, [item]);
  }
  const masks = [...groups.keys()];
  return [...groups]
    .filter(([mask]) => !masks.some((other) => other !== mask && (other & mask) === mask))
    .map(([, group]) => group);
}

/** Keeps the facts that each stretch of the call in turn describes best: the SUV column, the 9:50 departure. */
export function bestFit<Item>(
  items: Item[],
  stretches: ReadonlySet<string>[],
  termsOf: (item: Item) => Iterable<string>,
): Item[] {
  return stretches.reduce(
    (left, said) => (left.length > 1 && said.size > 0 ? bestGroups(left, said, termsOf).flat() : left),
    items,
  );
}

/** Those that pass the test, or all when none does. */
export function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const preferred = items.filter(test);
  return preferred.length > 0 ? preferred : items;
}

/** A name that is said in full goes before a longer one that is not: "Economy" is not "Basic economy". */
export function preferExact<Item>(
  items: Item[],
  isSaid: (term: string) => boolean,
  nameOf: (item: Item) => string[],
): Item[] {
  const isWhole = (name: string[]): boolean => name.length > 0 && name.every(isSaid);
  const exact = items.length > 1 ? items.filter((item) => isWhole(nameOf(item))).map(nameOf) : [];
  const isLonger = (name: string[]): boolean =>
    !name.every(isSaid) && exact.some((shorter) => shorter.every((term) => name.includes(term)));
  return exact.length > 0 ? items.filter((item) => !isLonger(nameOf(item))) : items;
}
