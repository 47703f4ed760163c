import { expect, it } from "vitest";
import { readScenarios } from "@/lib/engine/calls/scenario";
import { edge, fileOf, node } from "@/test/fixtures/graph-parts";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { draftScenarios, edgesExpectedBy } from "./draft-scenarios";

/** With loops, parallel edges, nodes that share a long name, and parts that no call reaches. */
function randomWorkflow(random) {
  const below = (count) => Math.floor(random() * count);
  const size = 2 + below(25);
  const nodes = Array.from({ length: size }, (_, at) =>
    node(
      `n${at}`,
      at === 0 ? "startCall" : "agentNode",
      "Talk.",
      random() < 0.4 ? { name: "A long name ".repeat(9) } : {},
    ),
  );
  const edges = Array.from({ length: below(3 * size) }, (_, at) => ({
    ...edge(`n${below(size)}`, `n${below(size)}`, `Label ${at}`, `Condition ${at}.`),
    id: `e${at}`,
  }));
  return { nodes, edges };
}

function reachableEdges({ edges }) {
  const reached = new Set(["n0"]);
  for (const id of reached) for (const { source, target } of edges) if (source === id) reached.add(target);
  return new Set(edges.filter(({ source }) => reached.has(source)).map(({ id }) => id));
}

const draft = (workflow, scenarios = []) => draftScenarios({ workflow, tools: [], scenarios }, []);

it("covers every edge that a call can reach, by routes that a call can take, beside any scenarios on hand", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const random = seededRandom(seed);
    const workflow = randomWorkflow(random);
    const onHand = draft(workflow).filter(() => random() < 0.3);
    const all = [...onHand, ...draft(workflow, onHand)];
    expect(edgesExpectedBy(all), `seed ${seed}`).toEqual(reachableEdges(workflow));
    expect(readScenarios(fileOf("drafts.json", all)), `seed ${seed}`).toEqual(all);
    expect(draft(workflow, all), `seed ${seed}`).toEqual([]);
    for (const scenario of all) {
      const route = scenario.expect.map((each) => workflow.edges.find(({ id }) => id === each.edge));
      expect(route.map(({ source }) => source)).toEqual(["n0", ...route.slice(0, -1).map(({ target }) => target)]);
    }
  }
});

it("keeps to the limits of a scenario on a very long route", () => {
  const nodes = Array.from({ length: 150 }, (_, at) => node(`n${at}`, at === 0 ? "startCall" : "agentNode", "Talk."));
  const workflow = { nodes, edges: nodes.slice(1).map((_, at) => edge(`n${at}`, `n${at + 1}`, "On", "Always.")) };
  expect(edgesExpectedBy(readScenarios(fileOf("drafts.json", draft(workflow))))).toEqual(reachableEdges(workflow));
});
