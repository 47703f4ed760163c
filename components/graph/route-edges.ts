import { required } from "@/lib/base/invariant";
import type { WorkflowEdge } from "@/lib/engine/workflow/schema";
import {
  type Box,
  between,
  boundsOf,
  centredOn,
  labelSize,
  lengthOf,
  overlaps,
  type Point,
  type Route,
  segmentsOf,
} from "./geometry";

const STUBS = [34, 50, 66];
const LANES = [40, 90, 140, 200, 280];
const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8];

type Line = { box: Box; edge: WorkflowEdge };

/** Right-angled ways from the bottom of one card to the top of another, the most direct first. */
function* waysBetween(from: Box, to: Box): Generator<Point[]> {
  const start = { x: from.x + from.width / 2, y: from.y + from.height };
  const end = { x: to.x + to.width / 2, y: to.y };
  if (end.y - start.y >= 50) {
    if (start.x === end.x) yield [start, end];
    for (const share of SHARES) {
      const { y } = between(start, end, share);
      yield [start, { x: start.x, y }, { x: end.x, y }, end];
    }
  }
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x) + from.width];
  const lanes = [(start.x + end.x) / 2, ...LANES.flatMap((lane) => [right + lane, left - lane])];
  for (const x of lanes) {
    for (const stub of STUBS) {
      const [below, above] = [start.y + stub, end.y - stub];
      yield [start, { x: start.x, y: below }, { x, y: below }, { x, y: above }, { x: end.x, y: above }, end];
    }
  }
}

/** Two edges may share a stretch only where they leave or enter the same card; elsewhere they would read as one. */
function runsAlong(line: Line, other: Line): boolean {
  if (line.edge.source === other.edge.source || line.edge.target === other.edge.target) return false;
  return (line.box.height === 0) === (other.box.height === 0) && overlaps(line.box, other.box, 8);
}

/** A spot on the way that hides no card, no label and no other edge. */
function labelOn(points: Point[], text: string, taken: Box[]): Box | undefined {
  const segments = segmentsOf(points)
    .reverse()
    .sort((a, b) => lengthOf(b) - lengthOf(a));
  return segments
    .flatMap(([from, to]) => SHARES.map((share) => centredOn(between(from, to, share), labelSize(text))))
    .find((label) => !taken.some((box) => overlaps(label, box, 12)));
}

/** Routes every edge between cards that stay where they are, or gives null when one cannot be drawn legibly. */
export function routeEdges(edges: WorkflowEdge[], cards: Map<string, Box>): Map<string, Route> | null {
  const boxes = [...cards.values()];
  const routes = new Map<string, Route>();
  const lines: Line[] = [];
  const labels: Box[] = [];
  const cardOf = (id: string): Box => required(cards.get(id), "the edge's node");

  for (const edge of edges) {
    const ends = [cardOf(edge.source), cardOf(edge.target)] as const;
    // An edge that grazes any other card would seem to belong to it.
    const clearance = (box: Box): number => (ends.includes(box) ? 0 : 16);
    for (const points of waysBetween(...ends)) {
      const own = segmentsOf(points).map((segment) => ({ box: boundsOf(segment), edge }));
      const blocked = own.some(
        (line) =>
          [...boxes, ...labels].some((box) => overlaps(line.box, box, clearance(box))) ||
          lines.some((other) => runsAlong(line, other)),
      );
      const label = blocked
        ? undefined
        : labelOn(points, edge.data.label, [...boxes, ...labels, ...lines.map(({ box }) => box)]);
      if (!label) continue;
      routes.set(edge.id, { points, label });
      lines.push(...own);
      labels.push(label);
      break;
    }
    if (!routes.has(edge.id)) return null;
  }
  return routes;
}
