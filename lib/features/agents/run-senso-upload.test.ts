import { expect, it, onTestFinished } from "vitest";
import { checkAgain } from "@/lib/features/calls/start-check";
import { saveSensoSettings } from "@/lib/features/settings/save-services";
import { setSensoScope, setupOf } from "@/lib/store/queries/agents";
import { modelSettings } from "@/lib/store/settings/job-settings";
import { startFakeSenso } from "@/test/fakes/senso";
import { CALLS, callsFile, shopFiles } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { startSensoUpload } from "./manage-agent";

it("uploads with the sealed key, and asks Senso only for an agent that chose it", async () => {
  const senso = await startFakeSenso();
  onTestFinished(senso.close);
  const { db, settings, addShop, work } = await openWorkshop();
  const keys = { db, secret: Buffer.alloc(32) };
  await saveSensoSettings(keys, senso.settings);
  settings.senso = (await modelSettings(keys)).senso;
  expect(JSON.stringify([await db.settings.findMany(), await VIEWS.settings(db, {})])).not.toContain(
    senso.settings.apiKey,
  );
  await expect(saveSensoSettings(keys, { baseUrl: `${senso.settings.baseUrl}/other`, apiKey: null })).rejects.toThrow(
    "old address",
  );

  const open = { id: "open", turns: [{ caller: "Do you fix scooters?", agent: "We fix scooters.", node: "prices" }] };
  const { agentId } = await addShop({ ...shopFiles(), calls: [callsFile([...CALLS, open])] });
  expect(senso.requests).toEqual([]);

  await startSensoUpload(db, agentId);
  await work();
  expect((await setupOf(db, agentId)).sensoUploads).toMatchObject([{ name: "prices.md", status: "ready" }]);
  await setSensoScope(db, agentId, "uploads");
  await checkAgain(db, agentId);
  await work();
  expect(senso.requests.at(-1).body).toMatchObject({
    query: expect.stringContaining("scooters"),
    content_ids: [senso.contents[0].id],
  });
});
