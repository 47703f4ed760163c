import { required } from "@/lib/base/invariant";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { type Box, CARD, overlaps, type Route } from "./geometry";
import { routeEdges } from "./route-edges";
import { tidyUp } from "./tidy-up";

export type Layout = { cards: Map<string, Box>; routes: Map<string, Route> };

/** Room for the badge and the marks that straddle a card's edge. */
const CARD_GAP = 20;
const WIDEST_GAP = 180;

/** Narrows the empty bands along one axis, which would otherwise zoom a sprawling canvas too far out to read. */
function closeUp(coordinates: number[], size: number): (coordinate: number) => number {
  const moved = new Map<number, number>();
  let shift = 0;
  for (const [index, coordinate] of coordinates.sort((a, b) => a - b).entries()) {
    shift += Math.max(0, coordinate - (coordinates[index - 1] ?? coordinate) - size - WIDEST_GAP);
    moved.set(coordinate, Math.round(coordinate - shift));
  }
  return (coordinate) => required(moved.get(coordinate), "the coordinate");
}

/** The designer's own arrangement, unless cards or labels would overlap there. */
export function layOut(workflow: Workflow): Layout {
  const along = (axis: "x" | "y"): number[] => workflow.nodes.map(({ position }) => position[axis]);
  const [left, top] = [closeUp(along("x"), CARD.width), closeUp(along("y"), CARD.height)];
  const cards = new Map(workflow.nodes.map(({ id, position: { x, y } }) => [id, { x: left(x), y: top(y), ...CARD }]));
  const boxes = [...cards.values()];
  const crowded = boxes.some((box) => boxes.some((other) => other !== box && overlaps(box, other, CARD_GAP)));
  const routes = crowded ? null : routeEdges(workflow.edges, cards);
  return routes ? { cards, routes } : tidyUp(workflow);
}
