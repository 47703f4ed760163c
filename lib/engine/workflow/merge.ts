import { isDeepStrictEqual } from "node:util";
import { mergeText, type Unit } from "./merge-text";
import { workflowProblems } from "./validate";

type Item = { id: string; type?: string; source?: unknown; target?: unknown; data: Record<string, unknown> };
/** Less than a workflow, since a draft need not be one that could run. */
export type Graph = { nodes: Item[]; edges: Item[] };

/** `changed` are the places that differ from `onto`. With any `clashes` there is no result, not even a part. */
export type Merge<Result> = { merged: Result | null; changed: string[]; clashes: string[] };

export const EDITOR_STATE = ["invalid", "validationMessage", "is_start", "is_end"];
const TEXTS = ["prompt", "greeting", "extraction_prompt", "condition", "transition_speech"];
const ID_LISTS = ["tool_uuids", "document_uuids"];
const CLASH = Symbol("clash");

/** Dograh's editor writes what is empty in several ways. */
const isEmpty = (value: unknown): boolean => (value ?? "") === "" || (Array.isArray(value) && value.length === 0);
const same = (a: unknown, b: unknown): boolean => (isEmpty(a) && isEmpty(b)) || isDeepStrictEqual(a, b);
const sameKind = (a: Item, b: Item): boolean =>
  a.source === undefined ? a.type === b.type : a.source === b.source && a.target === b.target;

function fieldsChanged(a: Item, b: Item): string[] {
  const fields = Object.keys({ ...a.data, ...b.data });
  return fields.filter((field) => !EDITOR_STATE.includes(field) && !same(a.data[field], b.data[field]));
}

const alike = (a?: Item, b?: Item): boolean => (a && b ? sameKind(a, b) && fieldsChanged(a, b).length === 0 : a === b);

function mergeIds([before = [], after = [], onto = []]: unknown[][]): unknown {
  const [removed, added] = [before.filter((id) => !after.includes(id)), after.filter((id) => !before.includes(id))];
  const isDue = added.some((id) => !onto.includes(id));
  // One was to take the place of another, which the other side has dropped or replaced in its own way.
  if (isDue && removed.some((id) => !onto.includes(id))) return CLASH;
  return [...onto.filter((id) => !removed.includes(id)), ...added.filter((id) => !onto.includes(id))];
}

function mergeField(field: string, values: unknown[], unit: Unit): unknown {
  const [before, after, onto] = values;
  if (same(onto, after)) return onto;
  if (same(onto, before)) return after;
  const lists = values.map((value) => value ?? []);
  if (ID_LISTS.includes(field) && lists.every((list) => Array.isArray(list))) return mergeIds(lists);
  if (!TEXTS.includes(field) || values.some((value) => typeof (value ?? "") !== "string")) return CLASH;
  return mergeText(String(before ?? ""), String(after ?? ""), String(onto ?? ""), unit) ?? CLASH;
}

/** Answers with `onto` itself where that stays as it is, and with undefined for an item that is not to be there. */
function mergeItem([before, after, onto]: (Item | undefined)[], unit: Unit): Item | undefined | typeof CLASH {
  if (alike(before, after) || alike(onto, after)) return onto;
  if (!before || !after || !onto || !sameKind(before, after)) return alike(onto, before) ? after : CLASH;
  if (!sameKind(before, onto)) return CLASH;
  const data = { ...onto.data };
  for (const field of fieldsChanged(before, after)) {
    const value = mergeField(field, [before.data[field], after.data[field], onto.data[field]], unit);
    if (value === CLASH) return CLASH;
    if (value === undefined) delete data[field];
    else data[field] = value;
  }
  return alike(onto, { ...onto, data }) ? onto : { ...onto, data };
}

function mergeList(lists: [Item[], Item[], Item[]], unit: Unit): { items: Item[]; changed: Item[]; clashes: Item[] } {
  const [before, after, onto] = lists;
  const byId = lists.map((list) => new Map(list.map((item) => [item.id, item])));
  const [items, changed, clashes]: [Item[], Item[], Item[]] = [[...onto], [], []];
  for (const item of new Map([...after, ...before].map((each) => [each.id, each])).values()) {
    const sides = byId.map((side) => side.get(item.id));
    const merged = mergeItem(sides, unit);
    const present = sides[2];
    if (merged === present) continue;
    const isNew = !present && item.source !== undefined;
    // Both sides have added a route between the same two nodes.
    const hasRival =
      isNew && onto.some((other) => sameKind(other, item) && !byId[0]?.has(other.id) && !byId[1]?.has(other.id));
    if (merged === CLASH || (merged && hasRival)) {
      clashes.push(present ?? item);
      continue;
    }
    changed.push(present ?? item);
    if (present) items.splice(items.indexOf(present), 1, ...(merged ? [merged] : []));
    else if (merged) {
      const previous = after[after.indexOf(merged) - 1]?.id;
      const at = items.findIndex(({ id }) => id === previous);
      items.splice(previous && at < 0 ? items.length : at + 1, 0, merged);
    }
  }
  return { items, changed, clashes };
}

const looseEdges = ({ nodes, edges }: Graph): Item[] =>
  edges.filter(({ source, target }) => [source, target].some((end) => !nodes.some(({ id }) => id === end)));

/** What is wrong with the result and with neither side, such as a node that has lost its last way in. */
function newProblems(merged: Graph, sides: Graph[]): string[] {
  const known = new Set(sides.flatMap(workflowProblems).map((each) => JSON.stringify(each)));
  return workflowProblems(merged).flatMap((each) => (known.has(JSON.stringify(each)) ? [] : each.place));
}

/** Applies the change from `before` to `after` to a third workflow. Its layout and all else stay as they are. */
export function mergeWorkflows<Onto extends Graph>(
  before: Graph,
  after: Graph,
  onto: Onto,
  unit: Unit = "sentence",
): Merge<Onto> {
  const nodes = mergeList([before.nodes, after.nodes, onto.nodes], unit);
  const edges = mergeList([before.edges, after.edges, onto.edges], unit);
  const names = new Map<unknown, unknown>(
    [before, after, onto].flatMap((each) => each.nodes.map(({ id, data }) => [id, data.name])),
  );
  const nameOf = (id: unknown): string => String(names.get(id) || `#${id}`);
  const placesOf = (items: Item[]): string[] => [
    ...new Set(
      items.map(({ id, source, target }) =>
        source === undefined ? nameOf(id) : `${nameOf(source)} → ${nameOf(target)}`,
      ),
    ),
  ];
  const merged = { ...onto, nodes: nodes.items, edges: edges.items };
  const wereLoose = looseEdges(onto).map(({ id }) => id);
  const cutOff = looseEdges(merged).filter(({ id }) => !wereLoose.includes(id));
  const changed = placesOf([...nodes.changed, ...edges.changed]);
  const inPlaces = placesOf([...nodes.clashes, ...edges.clashes, ...cutOff]);
  const clashes = inPlaces.length > 0 || changed.length === 0 ? inPlaces : newProblems(merged, [after, onto]);
  return { merged: clashes.length > 0 ? null : merged, changed, clashes };
}

/** The places where `onto` does not hold the change from `before` to `after`. */
export function placesLacking(before: Graph, after: Graph, onto: Graph): string[] {
  const { changed, clashes } = mergeWorkflows(before, after, onto);
  return [...new Set([...clashes, ...changed])];
}
