import { expect, it } from "vitest";
import { OWNER, SECRET } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";
import { audited } from "./change-settings";
import { saveSettings } from "./save-models";

it("records what a save changed without its secrets, and nothing for one that changed nothing or was refused", async () => {
  const { db } = await scratchStore();
  const blank = { provider: "", agentModel: "small", judgeModel: "", proposerModel: "", prices: "" };
  const save = (input) => audited(saveSettings)({ db, secret: SECRET, person: OWNER }, { ...blank, ...input });
  const baseUrl = "https://models.example/in-the-path/v1";
  await save({ baseUrl, apiKey: "not-to-be-shown" });
  await save({ baseUrl, apiKey: null });
  await expect(save({ baseUrl: "https://elsewhere.example", apiKey: null })).rejects.toThrow("old address");

  const events = await db.auditEvent.findMany();
  expect(events).toMatchObject([
    { by: "Owner", summary: "Changed the endpoint's address, the API key and the agent model." },
  ]);
  expect(Object.values(JSON.parse(events[0].evidence))).toEqual([
    "none → models.example",
    "none → a key",
    "none → small",
  ]);
});
