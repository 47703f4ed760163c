import { expect, it } from "vitest";
import { SHOP_MODELS, shopScript } from "@/test/bike-shop";
import { openWorkshop } from "@/test/workshop";
import { askForMore } from "./ask-for-more";

it("writes patches that were not offered before, and hands the hint to the proposer as data", async () => {
  const hinted = [];
  const { db, work, repairedShop } = await openWorkshop((request) => {
    const [system, user] = request.messages;
    if (request.model === SHOP_MODELS.agentModel || !user.content.includes("designersHint")) return shopScript(request);
    const { draft, designersHint } = JSON.parse(user.content);
    hinted.push([designersHint, system.content.includes("warmer")]);
    return { content: JSON.stringify({ text: `Kindly use retrieve_from_knowledge_base. ${draft.before ?? ""}` }) };
  });
  const { failureId, view } = await repairedShop();
  const texts = async () => (await view()).repair.round.candidates.map(({ words }) => words.text);
  const first = await texts();

  await askForMore(db, { failureId, hint: "" });
  await expect(askForMore(db, { failureId, hint: "Lost" })).rejects.toThrow("under way");
  await work();
  const second = await texts();
  expect(new Set([...first, ...second]).size).toBe(6);

  await askForMore(db, { failureId, hint: 'Sound "warmer" for jo@example.com' });
  await work();
  expect(await texts()).toEqual(Array(3).fill(expect.stringContaining("Kindly")));
  expect(hinted).toEqual(Array(3).fill([expect.stringMatching(/^Sound "warmer" for [^@]+$/), false]));
});
