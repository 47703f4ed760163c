import { expect, it } from "vitest";
import { liveVersion } from "@/lib/store/queries/versions";
import { CALLS, callsFile, DOCUMENT_ID, shopFiles } from "@/test/fixtures/bike-shop";
import { connectShop } from "@/test/harness/connected-shop";
import { openWorkshop } from "@/test/harness/workshop";
import { withAttachedNames } from "./attached-names";

const attachedBy = ({ survivor }) => survivor.changes.find(({ field }) => field === "Documents").after;

it("names an attached document as Dograh does", async () => {
  const workshop = await openWorkshop();
  expect(attachedBy(await workshop.repair(await connectShop(workshop)))).toBe("prices.md");
});

it("names an export's document by the node that has it, until a call shows its name", async () => {
  const { db, addShop, repair } = await openWorkshop();
  const first = await addShop();
  expect(attachedBy(await repair(first))).toBe("The document that the “Parts” node uses (7b1f0c52)");
  const onItself = { id: "parts", field: "Documents", before: "", after: DOCUMENT_ID };
  const [named] = await withAttachedNames(db, await liveVersion(db, first.agentId), undefined, [onItself]);
  expect(named.after).toBe("The document (7b1f0c52)");

  const result = { chunks: [{ text: "Spokes are in stock.", filename: "Price list 2026.pdf" }] };
  const tools = [{ name: "retrieve_from_knowledge_base", arguments: { query: "spokes" }, result }];
  const lookup = { id: "lookup", turns: [{ caller: "Any spokes?", agent: "Yes.", node: "parts", tools }] };
  const shop = await addShop({ ...shopFiles({ name: "Another" }), calls: [callsFile([...CALLS, lookup])] });
  expect(attachedBy(await repair(shop))).toBe("Price list 2026.pdf");
});
