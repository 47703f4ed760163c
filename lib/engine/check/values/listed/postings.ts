/** Items by key. Most keys of a long price list have one item, which is held without a list around it. */
export class Postings<Item extends object> {
  private readonly items = new Map<string, Item | Item[]>();

  add(keys: Iterable<string>, item: Item): void {
    for (const key of keys) {
      const known = this.items.get(key);
      if (!Array.isArray(known)) this.items.set(key, known ? [known, item] : item);
      // `push` reserves room for sixteen more.
      else if (known.length < 16) this.items.set(key, known.concat(item));
      else known.push(item);
    }
  }

  get(key: string): Item[] {
    const known = this.items.get(key) ?? [];
    return Array.isArray(known) ? known : [known];
  }
}
