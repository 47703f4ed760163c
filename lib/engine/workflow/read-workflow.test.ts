import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "@/lib/base/input-error";
import { edge, edited, fileOf, node } from "@/test/fixtures/builders";
import { BIKE_SHOP, WRONG_CALL } from "@/test/fixtures/scripted-shop";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { exportWorkflow } from "./export-workflow";
import { readWorkflow } from "./read-workflow";

const read = (content) => readWorkflow(fileOf("agent.json", content));
const plus = (nodes, edges = []) => ({ nodes: [...BIKE_SHOP.nodes, ...nodes], edges: [...BIKE_SHOP.edges, ...edges] });

describe("reading a workflow", () => {
  it.each([
    ["a bare definition", BIKE_SHOP, "agent"],
    ["the editor's export", { name: "Shop", workflow_definition: BIKE_SHOP }, "Shop"],
    ["a version from the API", { id: 3, status: "published", workflow_json: BIKE_SHOP }, "agent"],
    ["a file with a byte order mark", `\uFEFF${JSON.stringify(BIKE_SHOP, null, 2)}\r\n`, "agent"],
  ])("takes %s", (_, content, name) => {
    expect(read(content)).toEqual({ name, workflow: BIKE_SHOP });
  });

  it.each([
    ['{\n "nodes": [\n  {,}', /agent.json, line 3, column 4: this is not valid JSON/],
    ['{"nodes": [', /it ends too early/],
    ["", /it is empty/],
    ["{}", /no "nodes" list/],
    [[WRONG_CALL], /holds calls, not a workflow/],
    [`${JSON.stringify(WRONG_CALL)}\n${JSON.stringify(WRONG_CALL)}`, /holds calls, not a workflow/],
    ["[".repeat(50_000), /nests deeper/],
    [`${"[".repeat(500)}${"]".repeat(500)}`, /nests deeper/],
    [edited(BIKE_SHOP, "bye", { prompt: " " }), /node "bye" \(Bye\): its prompt is missing or blank/],
    [
      edited(BIKE_SHOP, "pricing-bye", { condition: undefined }),
      /edge "pricing-bye" \(Done\): data.condition is missing/,
    ],
    [edited(BIKE_SHOP, "pricing-bye", { label: "BOOKING" }), /function name booking/],
    [plus([node("pricing", "agentNode", "x")]), /another node has the same id/],
    [plus([node("lost", "agentNode", "x")]), /node "lost" \(Lost\): it has no incoming edge/],
    [plus([node("odd", "", "x")]), /node "odd" \(Odd\): type /],
    [plus([], [edge("bye", "pricing", "Back", "x")]), /endCall cannot have outgoing edges/],
    [plus([], [edge("pricing", "gone", "Go", "x")]), /its target, node "gone", does not exist/],
    [plus(Array.from({ length: 1001 }, () => BIKE_SHOP.nodes[1])), /above the limit of 1000/],
  ])("refuses bad input, case %#", (content, message) => {
    expect(() => read(content)).toThrow(message);
  });

  it("gives a workflow or an InputError, whatever a field holds", () => {
    const field = fc.constantFrom("id", "type", "position", "data", "source", "target");
    fc.assert(
      fc.property(fc.constantFrom("nodes", "edges"), fc.nat(4), field, fc.jsonValue(), (list, index, key, value) => {
        const workflow = structuredClone(BIKE_SHOP);
        workflow[list][index][key] = value;
        try {
          expect(read(workflow).workflow).toEqual(JSON.parse(JSON.stringify(workflow)));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("exporting a workflow", () => {
  it("keeps unknown fields, adds a viewport, and lists the masked keys and the trigger path that it leaves out", () => {
    const qa = node("qa", "qa", undefined, { qa_api_key: "********abcd", qa_model: "m" });
    const workflow = { ...plus([qa, node("hook", "trigger", undefined, { trigger_path: "abc" })]), extra: [1] };
    const { json, reenter } = exportWorkflow("Shop", workflow);
    const exported = read(json).workflow;
    expect(exported.nodes.slice(5).map(({ data }) => data)).toEqual([{ name: "Qa", qa_model: "m" }, { name: "Hook" }]);
    expect(exported).toMatchObject({ extra: [1], viewport: { zoom: 1 }, edges: BIKE_SHOP.edges });
    expect(reenter).toEqual([expect.stringContaining("qa_api_key"), expect.stringContaining("new address")]);
  });
});

describe.skipIf(!hasSharedData)("public workflows", () => {
  const filesIn = (...folder) =>
    readdirSync(sharedPath(...folder))
      .filter((name) => name.endsWith(".json"))
      .map((name) => ({ name, bytes: readFileSync(sharedPath(...folder, name)) }));

  it("all 28 load, and come back out with every field in its place", () => {
    const files = filesIn("dograh-workflows");
    expect(files).toHaveLength(28);
    for (const file of files) {
      const original = JSON.parse(file.bytes.toString());
      const definition = original.workflow_definition ?? original;
      const { name, workflow } = readWorkflow(file);
      expect(JSON.stringify(workflow)).toBe(JSON.stringify(definition));
      const exported = read(exportWorkflow(name, workflow).json).workflow;
      for (const { data } of definition.nodes) delete data.trigger_path;
      expect(exported).toEqual({ viewport: exported.viewport, ...definition });
    }
  });

  it("all 13 invalid ones are refused with the place and the reason", () => {
    const reasons = {
      "no-end-prompt": /node ".+": its prompt is missing|node ".+\): its prompt is missing/,
      "edge-into-start": /edge ".+startCall cannot have incoming/,
      "edge-into-webhook": /edge ".+webhook cannot have incoming/,
      "edge-out-of-global": /edge ".+globalNode cannot have outgoing/,
      "edge-source-missing": /edge ".+its source, node ".+", does not exist/,
      "edge-target-missing": /edge ".+its target, node ".+", does not exist/,
      "no-start-node": /no start node/,
      "two-global-nodes": /node ".+at most one globalNode/,
      "two-start-nodes": /node ".+at most one startCall/,
    };
    const files = filesIn("dograh-workflows", "invalid");
    expect(files).toHaveLength(13);
    for (const file of files) {
      expect(() => readWorkflow(file)).toThrow(Object.entries(reasons).find(([part]) => file.name.includes(part))[1]);
    }
  });
});
