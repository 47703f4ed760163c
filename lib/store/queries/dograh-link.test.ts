import { expect, it } from "vitest";
import { connectShop } from "@/test/harness/connected-shop";
import { openWorkshop } from "@/test/harness/workshop";
import { openDograh } from "./dograh-link";

it("repairs an agent on a read-only connection, and lets no write leave", async () => {
  const workshop = await openWorkshop();
  const shop = await connectShop(workshop, { readOnly: true });
  expect((await workshop.repair(shop)).survivor).toBeDefined();

  const { dograh, workflowId } = await openDograh(workshop.keys, shop.agentId);
  await expect(dograh.write("PUT", `/workflow/${workflowId}`, {})).rejects.toThrow("read-only");
  expect(shop.writes()).toEqual([]);
});
