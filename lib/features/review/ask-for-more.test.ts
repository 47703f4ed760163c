import { expect, it } from "vitest";
import { writeSettings } from "@/lib/store/settings/settings";
import { SHOP_MODELS, shopScript } from "@/test/fixtures/bike-shop";
import { openWorkshop } from "@/test/harness/workshop";
import { askForMore } from "./ask-for-more";

it("writes patches that were not offered before, and hands the hint to the proposer as data", async () => {
  const hinted = [];
  const { db, work, repairedShop } = await openWorkshop((request) => {
    const [system, user] = request.messages;
    if (request.model === SHOP_MODELS.agentModel || !user.content.includes("designersHint")) return shopScript(request);
    const { draft, designersHint } = JSON.parse(user.content);
    hinted.push([designersHint, system.content.includes("warmer")]);
    const [edit] = draft.edits;
    const text = `Kindly use retrieve_from_knowledge_base (${hinted.length}). ${edit.replaces ?? ""}`;
    return { content: JSON.stringify({ edits: [{ ...edit, text }] }) };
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

it("leaves the earlier survivors in view when no patch was left to write", async () => {
  const { db, work, repairedShop } = await openWorkshop();
  const { failureId, view } = await repairedShop();
  const more = async () => {
    const repair = await askForMore(db, { failureId, hint: "" });
    expect(await view()).toMatchObject({ failure: { status: "repairing" }, repair: { id: repair } });
    await work();
    const { round } = (await view({ repair })).repair;
    return round.candidates.length > 0 ? more() : round.reason;
  };
  expect(await more()).toBe("Every patch that Regraft could write has been rejected before.");

  const { failure, repair } = await view();
  expect(failure.status).toBe("needs_review");
  expect(repair.round.outcome).toBe("fix_found");
});

it("is as thorough as the settings say, like the repair before it", async () => {
  const { db, repairedShop } = await openWorkshop();
  await writeSettings(db, { thorough: true });
  const { failureId, view, survivor } = await repairedShop();
  expect(survivor.decision.coverage.thorough).toBe(true);
  await askForMore(db, { failureId, hint: "" });
  expect((await view()).repair).toMatchObject({ hint: "", thorough: true });
});
