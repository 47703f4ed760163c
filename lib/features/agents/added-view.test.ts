import { expect, it } from "vitest";
import { releasingShop } from "@/test/harness/releasing";
import { VIEWS } from "@/test/harness/views";

it("shows what the live fixes added to each prompt, and nothing after a rollback", async () => {
  const { db, agentId, survivor, release, restore } = await releasingShop();
  const added = async (version) => VIEWS.added(db, { agentId, version });
  const { text, node } = survivor.patch;
  const words = text.split(" ").length;
  expect(await added(await release())).toEqual([
    { node, name: "Prices", fixes: 1, words, of: words + 7, passages: [text] },
  ]);
  expect(await added(await restore(1))).toEqual([]);
});
