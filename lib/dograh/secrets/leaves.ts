export type Leaf = { path: string[]; text: string };

/** A copy of a JSON value with each string and number replaced. A number whose text is unchanged stays a number. */
export function mapLeaves(value: unknown, replace: (leaf: Leaf) => unknown, path: string[] = []): unknown {
  if (typeof value === "string") return replace({ path, text: value });
  if (typeof value === "number") {
    const replaced = replace({ path, text: String(value) });
    return replaced === String(value) ? value : replaced;
  }
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, child]) => [key, mapLeaves(child, replace, [...path, key])]);
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

export function leavesOf(value: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  mapLeaves(value, (leaf) => leaves.push(leaf));
  return leaves;
}
