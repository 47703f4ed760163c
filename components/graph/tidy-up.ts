import { Graph, layout } from "@dagrejs/dagre";
import { required } from "@/lib/base/invariant";
import type { Workflow } from "@/lib/engine/workflow/schema";
import { type Box, CARD, centredOn, labelSize, type Point, type Route, segmentsOf } from "./geometry";
import type { Layout } from "./layout";

/** How far from a row of labels an edge turns, which keeps it clear of the labels and of the cards. */
const TURN = 30;

function loopRoute(card: Box, label: Box): Route {
  const [right, x, y] = [card.x + card.width, label.x + label.width / 2, card.y + card.height / 2];
  const points = [
    { x: right, y: y + 40 },
    { x, y: y + 40 },
    { x, y: y - 40 },
    { x: right, y: y - 40 },
  ];
  return { points, label: { ...label, y: y - label.height / 2 } };
}

/** Dagre's points alternate between rows of cards and rows of labels. This joins them with right angles. */
function rightAngled(from: Box, to: Box, inner: Point[]): Point[] {
  const down = to.y > from.y;
  const port = (card: Box, bottom: boolean, toward: Point | undefined): Point => {
    const centre = card.x + card.width / 2;
    // An edge that runs upward keeps off the centre, where the downward ones meet.
    const aside = down ? 0 : Math.sign((toward?.x ?? centre) - centre || 1) * 70;
    return { x: centre + aside, y: card.y + (bottom ? card.height : 0) };
  };
  const start = port(from, down, inner[0]);
  const turn = down ? TURN : -TURN - 12;
  const joined = segmentsOf([start, ...inner, port(to, !down, inner.at(-1))]).flatMap(([a, b], index) => {
    const y = index % 2 === 0 ? b.y - turn : a.y + turn;
    return [{ x: a.x, y }, { x: b.x, y }, b];
  });
  return [start, ...joined];
}

/** Lays the whole graph out afresh, with room for every label. */
export function tidyUp({ nodes, edges }: Workflow): Layout {
  // Dagre keeps names as object keys, where a designer's ids could collide with its own.
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const nameOf = (id: string): string => required(names.get(id), "the node");
  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: 48, edgesep: 24, ranksep: 130 });
  for (const { id } of nodes) graph.setNode(nameOf(id), { ...CARD });
  for (const [index, { source, target, data }] of edges.entries()) {
    graph.setEdge(nameOf(source), nameOf(target), { ...labelSize(data.label), labelpos: "c" }, `e${index}`);
  }
  layout(graph);

  const cardOf = (id: string): Box => centredOn(graph.node(nameOf(id)), CARD);
  const routes = edges.map(({ id, source, target, data }, index): [string, Route] => {
    const placed = graph.edge(nameOf(source), nameOf(target), `e${index}`);
    const label = centredOn(placed, labelSize(data.label));
    if (source === target) return [id, loopRoute(cardOf(source), label)];
    return [id, { points: rightAngled(cardOf(source), cardOf(target), placed.points.slice(1, -1)), label }];
  });
  return { cards: new Map(nodes.map(({ id }) => [id, cardOf(id)])), routes: new Map(routes) };
}
