import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { workflowFile } from "@/test/fixtures/bike-shop";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { boundsOf, overlaps, roundedPath, segmentsOf } from "./geometry";
import { layOut } from "./layout";

function expectLegible(workflow) {
  const { cards, routes } = layOut(workflow);
  expect([cards.size, routes.size]).toEqual([workflow.nodes.length, workflow.edges.length]);
  const boxes = [...cards.values(), ...[...routes.values()].map(({ label }) => label)];
  expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other, 0)))).toEqual([]);
  for (const { points } of routes.values()) {
    expect(roundedPath(points)).not.toContain("NaN");
    const lines = segmentsOf(points).map(boundsOf);
    expect(lines.filter((line) => [...cards.values()].some((card) => overlaps(line, card, -1)))).toEqual([]);
  }
}

it("keeps the designer's positions when there is room", () => {
  const { workflow } = readWorkflow(workflowFile());
  expect([...layOut(workflow).cards.values()]).toMatchObject(workflow.nodes.map(({ position }) => position));
});

it("draws any graph with no card or label on another, and no edge through a card", () => {
  const spot = fc.record({ x: fc.nat(6).map((n) => n * 230), y: fc.nat(6).map((n) => n * 170) });
  const links = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.string({ minLength: 1, maxLength: 40 })), { maxLength: 14 });
  const property = fc.property(fc.array(spot, { minLength: 1, maxLength: 8 }), links, (spots, pairs) => {
    const nodes = spots.map((position, index) => ({ id: String(index), position }));
    const edges = pairs.map(([from, to, label], index) => {
      return {
        id: `e${index}`,
        source: String(from % nodes.length),
        target: String(to % nodes.length),
        data: { label },
      };
    });
    expectLegible({ nodes, edges });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("draws 50 nodes that lie on one spot legibly", () => {
  const nodes = Array.from({ length: 50 }, (_, index) => ({ id: String(index), position: { x: 0, y: 0 } }));
  const edges = Array.from({ length: 75 }, (_, index) => ({
    id: `e${index}`,
    source: String(Math.floor(index / 3)),
    target: String((index + 1) % 50),
    data: { label: `To desk ${index}` },
  }));
  expectLegible({ nodes, edges });
});

describe.skipIf(!hasSharedData)("public workflows", () => {
  it("draws each legibly", () => {
    const names = readdirSync(sharedPath("dograh-workflows")).filter((name) => name.endsWith(".json"));
    expect(names).toHaveLength(28);
    for (const name of names)
      expectLegible(readWorkflow({ name, bytes: readFileSync(sharedPath("dograh-workflows", name)) }).workflow);
  });
});
