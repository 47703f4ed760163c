import fc from "fast-check";
import { expect, it } from "vitest";
import { boundsOf, overlaps, roundedPath, segmentsOf } from "./geometry";
import { layOutPath } from "./path-layout";

it("fits any path into any width, with no card on another and no edge through a card", () => {
  const sizes = [fc.integer({ min: 1, max: 30 }), fc.nat(5), fc.integer({ min: 280, max: 1200 })];
  const links = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 30 });
  const property = fc.property(...sizes, links, (steps, more, width, pairs) => {
    const ids = Array.from({ length: steps + more }, (_, id) => String(id));
    const edges = pairs.map(([from, to], id) => ({ id, source: ids[from % ids.length], target: ids[to % ids.length] }));
    const { cards, lines, height } = layOutPath(ids.slice(0, steps), ids.slice(steps), edges, width);
    const boxes = [...cards.values()];
    const segments = [...lines.values()].flatMap(segmentsOf).map(boundsOf);
    const isOutside = (box) => box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height;

    expect([...cards.keys()]).toEqual(ids);
    expect([...boxes, ...segments].filter(isOutside)).toEqual([]);
    expect(
      [...boxes, ...segments].filter((box) => boxes.some((card) => card !== box && overlaps(box, card, -1))),
    ).toEqual([]);
    expect([...lines.values()].map(roundedPath).join()).not.toContain("NaN");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("lays a short path in one row where it fits, which a laptop shows whole", () => {
  const path = ["welcome", "cancelling", "goodbye"];
  const edges = path.slice(1).map((target, at) => ({ id: target, source: path[at], target }));
  const rowsAt = (width) => new Set([...layOutPath(path, [], edges, width).cards.values()].map(({ y }) => y)).size;
  expect([rowsAt(498), rowsAt(356)]).toEqual([1, 3]);
});

it("puts the node where the question belonged beside the one that answered", () => {
  const edges = ["prices", "parts"].map((target) => ({ id: target, source: "welcome", target }));
  const { cards } = layOutPath(["welcome", "prices"], ["parts"], edges, 360);
  expect(cards.get("parts").y).toBe(cards.get("prices").y);
});
