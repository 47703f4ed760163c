import { expect, it } from "vitest";
import { setupOf } from "@/lib/store/queries/agents";
import { openWorkshop } from "@/test/harness/workshop";
import { addToolSample, removeToolSample } from "./tool-samples";

const sample = (name, result = "{}") => ({ name, arguments: null, result });

it("adds, replaces and removes one sample without losing another", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  await Promise.all(["one", "two", "three"].map((name) => addToolSample(db, agentId, sample(name))));
  await addToolSample(db, agentId, sample("two", "[]"));
  await removeToolSample(db, agentId, sample("one"));
  await removeToolSample(db, agentId, sample("one"));
  const { toolSamples, revision } = await setupOf(db, agentId);
  expect(toolSamples).toEqual(expect.arrayContaining([sample("two", "[]"), sample("three")]));
  expect([toolSamples.length, revision]).toEqual([2, 5]);
});
