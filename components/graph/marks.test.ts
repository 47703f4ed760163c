import { expect, it } from "vitest";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { workflowFile } from "@/test/fixtures/bike-shop";
import { cardMarks, edgeLook, nodesThatMatter } from "./marks";

const { workflow } = readWorkflow(workflowFile());

it("draws a routing patch as its edge, and brings both ends into view", () => {
  const evidence = {
    blame: null,
    speakingNode: "prices",
    path: { nodes: ["welcome", "prices"], edges: ["welcome-prices"] },
  };
  const overlay = { evidence, patch: { letter: "C", changes: [{ kind: "edge", id: "welcome-parts" }] } };
  expect(workflow.edges.map((edge) => edgeLook(edge, overlay))).toEqual(["taken", "changed", "dimmed"]);
  expect(nodesThatMatter(workflow, overlay)).toEqual(["welcome", "prices", "parts"]);
});

it("shades each node against the one with most wrong answers", () => {
  const heat = { prices: 8, parts: 2, goodbye: 0 };
  expect(workflow.nodes.map((node) => cardMarks(workflow, node, { heat }).heat)).toEqual([
    null,
    { count: 8, share: 1 },
    { count: 2, share: 0.25 },
    null,
    null,
  ]);
});
