import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { addAgent, test } from "./fixtures";

/** Runs in the page: the cards and labels that lie on another, or outside the canvas. */
function misplaced(elements) {
  const canvas = document.querySelector(".react-flow").getBoundingClientRect();
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return elements
    .filter((_, index) => !meet(boxes[index], canvas) || boxes.filter((box) => meet(box, boxes[index])).length > 1)
    .map((element) => element.textContent.slice(0, 40));
}

test.skip(!hasSharedData, "The public workflows are not beside the checkout.");

test("every public workflow draws whole, with nothing on top of anything else", async ({ server: _, page }) => {
  test.slow();
  const names = readdirSync(sharedPath("dograh-workflows")).filter((name) => name.endsWith(".json"));
  expect(names).toHaveLength(28);
  for (const name of names) {
    await test.step(name, async () => {
      const bytes = readFileSync(sharedPath("dograh-workflows", name));
      const file = JSON.parse(bytes.toString());
      const { nodes, edges } = file.workflow_definition ?? file;
      await addAgent(page, { workflow: { name, bytes } });
      const drawn = page.locator(".react-flow__node, [data-edge-label]");
      await expect(drawn).toHaveCount(nodes.length + edges.length);
      await expect.poll(() => drawn.evaluateAll(misplaced)).toEqual([]);
    });
  }
});
