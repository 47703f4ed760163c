import { expect, it } from "vitest";
import { editPatch } from "@/lib/features/review/edit-patch";
import { shopFiles, shopScript } from "@/test/fixtures/bike-shop";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";
import { askAgent } from "./ask-agent";

const playing = (price) => `Play RECORDING_ID: tune_up [ A tune-up is ${price} ].`;

it("hears a recording as the live version has it, whatever a patch makes of its transcript", async () => {
  const { db, model, work, addShop, repair } = await openWorkshop((request) => {
    const reply = shopScript(request);
    return reply.content?.startsWith("A tune-up") ? { content: "● tune_up" } : reply;
  });
  const shop = await addShop(shopFiles({ prompt: playing("$40") }));
  const { agentId } = shop;
  const rewrite = async () =>
    (await shop.view()).repair.round.candidates.find(({ patch }) => patch.operator === "rewrite_instruction").id;
  await repair(shop);
  await editPatch(db, { candidateId: await rewrite(), text: playing("$85"), confirmed: true }, "Owner");
  await work();

  model.requests.length = 0;
  const ask = await askAgent(db, { agentId, candidateId: await rewrite(), line: "How much is a tune-up?" }, "Owner");
  await work();
  expect(model.requests.some(({ messages }) => messages[0].content.startsWith(playing("$85")))).toBe(true);
  const { sides } = (await VIEWS.ask(db, { id: agentId, ask })).conversation;
  expect(sides.map(({ turns }) => turns.at(-1).reply)).toEqual(Array(2).fill("A tune-up is $40"));
});
