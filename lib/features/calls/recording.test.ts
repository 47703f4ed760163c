import { expect, it } from "vitest";
import { deleteChosenCalls } from "@/lib/features/privacy/chosen-calls";
import { priceCall } from "@/test/fixtures/bike-shop";
import { connectShop } from "@/test/harness/connected-shop";
import { tablesHolding } from "@/test/harness/every-row";
import { OWNER, VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { playRecording, recordingCues } from "./recording";

const at = (second) => `2026-06-01T10:00:${second}Z`;
const logOf = (caller) => ({
  realtime_feedback_events: [
    { type: "rtf-node-transition", turn: 0, timestamp: at(10), payload: { node_id: "welcome" } },
    { type: "rtf-bot-text", turn: 0, timestamp: at(12), payload: { text: "Hello!" } },
    { type: "rtf-user-transcription", turn: 1, timestamp: at(19), payload: { text: caller, timestamp: at(15) } },
    { type: "rtf-bot-text", turn: 1, timestamp: at(22), payload: { text: "Thank you." } },
  ],
});
const qaOf = (reason) => ({
  qa_review: { node_results: { all: { node_name: "whole_call", tags: [{ tag: "DEAD_AIR", reason }], score: 4 } } },
});

async function setUp(caller, more = {}) {
  const workshop = await openWorkshop();
  const shop = await connectShop(workshop, { calls: [] });
  shop.fake.files.set("recordings/1.wav", "sound of the call");
  const run = shop.addCall(priceCall(""), { logs: logOf(caller), recording_url: "recordings/1.wav", ...more });
  await shop.sync();
  const { id } = await workshop.db.call.findFirstOrThrow();
  return { ...workshop, ...shop, run, id, shown: () => VIEWS.call(workshop.db, { id }) };
}

it("streams a recording from any point, says where each turn begins, and stores none of it", async () => {
  const { db, keys, fake, id, shown } = await setUp("Are you open?");
  expect([(await shown()).recording, await recordingCues(keys, id)]).toEqual(["playable", [0, 5]]);
  const part = await playRecording(keys, id, "bytes=9-");
  expect([part.status, part.headers.get("content-type"), await part.text()]).toEqual([206, "audio/wav", "the call"]);
  expect(fake.storageRequests.at(-1)["x-api-key"]).toBeUndefined();
  for (const trace of ["sound of", "1.wav", "storage-signature"]) expect(await tablesHolding(db, trace)).toEqual([]);
});

it("plays no call in which a card was masked, and masks its QA and variables too", async () => {
  const card = "4242 4242 4242 4242";
  const { db, keys, id, shown } = await setUp(`My card is ${card}.`, {
    annotations: qaOf(`Silent after ${card}`),
    gathered_context: { extracted_variables: { card, wants: "tune-up" } },
  });
  expect(await shown()).toMatchObject({
    recording: "holds_card",
    call: { qa: [{ tags: [{ tag: "DEAD_AIR" }], score: 4 }], extracted: { wants: "tune-up" } },
  });
  await expect(playRecording(keys, id, null)).rejects.toThrow("card number");
  expect(await tablesHolding(db, "4242")).toEqual([]);
});

it("adds the QA that Dograh writes after the log, and deletes it with the call", async () => {
  const { db, agentId, run, id, sync } = await setUp("Are you open?");
  run.annotations = qaOf("Zebrafish waited");
  await db.dograhRun.updateMany({ where: { retryAt: { not: null } }, data: { retryAt: new Date() } });
  await sync();
  expect((await VIEWS.callSearch(db, { agentId, search: "dead air" })).rows).toMatchObject([{ id }]);
  expect(await tablesHolding(db, "zebrafish")).toEqual(["Transcript"]);
  await deleteChosenCalls(db, [id], OWNER);
  expect(await tablesHolding(db, "zebrafish")).toEqual([]);
});
