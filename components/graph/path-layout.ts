import { required } from "@/lib/base/invariant";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import type { Box, Point } from "./geometry";

const CARD = { narrowest: 140, widest: 250, height: 52 };
const GAP = { across: 24, down: 48 };
const MARGIN = { across: 12, down: 20 };
/** Edges run through the step numbers, near a card's left side, which leaves their labels the rest of its width. */
export const PORT = 20;
/** How far below a card an edge turns, and how far above one. Its label lies under both. */
const TURN = { below: 16, above: 28 };
/** A path of up to this many nodes stays in one column, unless it fits in one row. */
const SHORT_PATH = 3;

type Cell = { row: number; column: number };
type Link = Pick<WorkflowEdge, "id" | "source" | "target">;

export type PathLayout = { cards: Map<string, Box>; lines: Map<string, Point[]>; height: number };

/** The path runs down one column after another. Any other node takes the free cell nearest below the one that leads to it. */
function cellsOf(path: string[], others: string[], edges: Link[], columns: number): Map<string, Cell> {
  const count = path.length + others.length;
  const isOneRow = count <= columns;
  const rows = isOneRow
    ? 1
    : Math.max(Math.ceil(path.length / Math.ceil(path.length / SHORT_PATH)) || 1, Math.ceil(count / columns));
  const cells = new Map(path.map((id, step) => [id, { row: step % rows, column: Math.floor(step / rows) }]));
  const all = Array.from({ length: (isOneRow ? 1 : rows + 1) * columns }, (_, at) => ({
    row: Math.floor(at / columns),
    column: at % columns,
  }));
  for (const id of others) {
    const parent = edges.flatMap(({ source, target }) => (target === id && cells.get(source)) || [])[0];
    const cost = ({ row, column }: Cell): number =>
      parent ? 2 * Math.abs(row - parent.row - 1) + Math.abs(column - parent.column) : row;
    const taken = [...cells.values()];
    const free = all.filter(({ row, column }) => !taken.some((cell) => cell.row === row && cell.column === column));
    cells.set(id, required(free.sort((a, b) => cost(a) - cost(b))[0], "a free cell"));
  }
  return cells;
}

/** Straight across to the next card of its row, or else from the bottom of one to the top of another, through the gaps. */
function lineBetween(from: Box, to: Box): Point[] {
  const middle = from.y + from.height / 2;
  if (to.y === from.y && to.x - from.x - from.width === GAP.across)
    return [
      { x: from.x + from.width, y: middle },
      { x: to.x, y: middle },
    ];
  const [start, end] = [
    { x: from.x + PORT, y: from.y + from.height },
    { x: to.x + PORT, y: to.y },
  ];
  const [below, above] = [start.y + TURN.below, end.y - TURN.above];
  if (end.y - start.y === GAP.down)
    return start.x === end.x ? [start, end] : [start, { x: start.x, y: below }, { x: end.x, y: below }, end];
  // Edges that lead back keep a little apart from those that lead on.
  const x = to.x - GAP.across / 2 + (to.x > from.x ? -2 : 5);
  return [start, { x: start.x, y: below }, { x, y: below }, { x, y: above }, { x: end.x, y: above }, end];
}

/** Lays a call's path out to fit `width` at full size. The longer the path, the taller it gets; the names never shrink. */
export function layOutPath(path: string[], others: string[], edges: Link[], width: number): PathLayout {
  const room = width - 2 * MARGIN.across + GAP.across;
  const cells = cellsOf(path, others, edges, Math.max(1, Math.floor(room / (CARD.narrowest + GAP.across))));
  const countOf = (axis: keyof Cell): number => Math.max(...[...cells.values()].map((cell) => cell[axis])) + 1;
  const [rows, columns] = [countOf("row"), countOf("column")];
  const pitch = Math.min(Math.floor(room / columns), CARD.widest + GAP.across);
  const left = Math.round((width - pitch * columns + GAP.across) / 2);
  const top = edges.some(({ target }) => cells.get(target)?.row === 0) ? TURN.above + MARGIN.down / 2 : MARGIN.down;
  const size = { width: pitch - GAP.across, height: CARD.height };
  const cards = new Map(
    [...cells].map(([id, { row, column }]) => [
      id,
      { x: left + column * pitch, y: top + row * (CARD.height + GAP.down), ...size },
    ]),
  );
  const cardOf = (id: string): Box => required(cards.get(id), "the edge's node");
  const lines = new Map(edges.map(({ id, source, target }) => [id, lineBetween(cardOf(source), cardOf(target))]));
  const bottom = top + rows * (CARD.height + GAP.down) - GAP.down;
  const turnsBelow = [...lines.values()].flat().some(({ y }) => y > bottom);
  return { cards, lines, height: bottom + (turnsBelow ? TURN.below + MARGIN.down / 2 : MARGIN.down) };
}
