import { expect, it } from "vitest";
import { writeSettings } from "@/lib/store/settings/settings";
import { fakeCall } from "@/test/fakes/openai";
import { openWorkshop } from "@/test/harness/workshop";
import { testConnection } from "./test-connection";

it("tests the model of an agent that has no calls yet, as Dograh asks it", async () => {
  const { keys, model } = await openWorkshop(({ tools }) =>
    tools ? { tool_calls: [fakeCall("look_up_opening_hours")] } : { content: '{"sum": 5}' },
  );
  await writeSettings(keys.db, { agentModel: "" });
  const [agent] = await testConnection(keys, { recordedModel: "own-model", recordedProvider: "sarvam" });
  expect(agent).toMatchObject({ model: "own-model", status: "ok" });
  expect(model.requests[0]).toMatchObject({ model: "own-model", temperature: 0.5 });
});
