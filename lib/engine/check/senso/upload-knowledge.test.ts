import { expect, it, onTestFinished } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { startFakeSenso } from "@/test/fakes/senso";
import { textFile } from "@/test/fixtures/documents";
import { callOf, knowledgeOf } from "@/test/harness/judging";
import { openSenso } from "./open-senso";
import { uploadKnowledge } from "./upload-knowledge";

const prices = (suv) => textFile("prices.csv", `Service,Sedan,SUV\nBrake pads,$285,${suv}`);
const hours = textFile("hours.md", "Open 8am to 6pm.");
const statuses = (uploads) => uploads.map(({ status }) => status);

async function start(override = undefined) {
  const senso = await startFakeSenso(override);
  onTestFinished(senso.close);
  return senso;
}

it("uploads a table that answers can then be checked against, and replaces it when it changes", async () => {
  const senso = await start();
  const earlier = await uploadKnowledge(senso.settings, [prices("$340"), hours]);
  const uploads = await uploadKnowledge(senso.settings, [prices("$360"), hours], { earlier });
  expect(statuses([...earlier, ...uploads])).toEqual(["ready", "ready", "ready", "ready"]);
  expect(senso.requests.map(({ method }) => method).filter((method) => method !== "GET")).toEqual([
    "POST",
    "POST",
    "PUT",
  ]);

  const source = openSenso({ ...senso.settings, contentIds: uploads.map(({ copy }) => copy.contentId) });
  const judge = createJudge(await knowledgeOf(), null, { source });
  expect((await judge.judgeLastTurn(callOf(["Brake pads for my SUV?", "$285."]))).truth).toBe("$360");
});

it("sends a file again when its copy was deleted in Senso", async () => {
  const senso = await start();
  const earlier = await uploadKnowledge(senso.settings, [hours], { waitSeconds: 0 });
  senso.contents.length = 0;
  const [upload] = await uploadKnowledge(senso.settings, [hours], { earlier, waitSeconds: 0 });
  expect(upload).toMatchObject({ status: "processing", copy: { contentId: senso.contents[0].id } });
});

it("reports each file's own result", async () => {
  const failed = { status: 200, body: { content: { processing_status: "failed" } } };
  const senso = await start(({ path }) => (path.endsWith(senso.contents[0]?.node) ? failed : undefined));
  const files = [prices("$340"), textFile("old.xls", "x"), hours, { ...hours, name: "copy.md" }];
  const uploads = await uploadKnowledge(senso.settings, files);
  expect(statuses(uploads)).toEqual(["failed", "failed", "ready", "duplicate"]);
  expect(uploads[1].problem).toMatch(/old\.xls.*\.xlsx/);
});

it.each([401, 402, 403])("stops sending after a %i, and keeps the ids that it has", async (status) => {
  const senso = await start(({ body }) => (body?.title === "hours.md" ? { status, body: { status } } : undefined));
  const files = [prices("$340"), hours, textFile("more.md", "Towing: $75")];
  const uploads = await uploadKnowledge(senso.settings, files, { waitSeconds: 0 });
  expect(statuses(uploads)).toEqual(["processing", "failed", "failed"]);
  expect(uploads[0].copy.contentId).toBe(senso.contents[0].id);
  expect(senso.requests.filter(({ method }) => method === "POST")).toHaveLength(2);
});
