import type { Workflow } from "@/lib/workflow/schema";
import { type Box, CARD, overlaps, type Route } from "./geometry";
import { routeEdges } from "./route-edges";
import { tidyUp } from "./tidy-up";

export type Layout = { cards: Map<string, Box>; routes: Map<string, Route> };

/** Room for the badge and the marks that straddle a card's edge. */
const CARD_GAP = 20;

/** The designer's own positions, unless cards or labels would overlap there. */
export function layOut(workflow: Workflow): Layout {
  const cards = new Map(
    workflow.nodes.map(({ id, position: { x, y } }) => [id, { x: Math.round(x), y: Math.round(y), ...CARD }]),
  );
  const boxes = [...cards.values()];
  const crowded = boxes.some((box) => boxes.some((other) => other !== box && overlaps(box, other, CARD_GAP)));
  const routes = crowded ? null : routeEdges(workflow.edges, cards);
  return routes ? { cards, routes } : tidyUp(workflow);
}
