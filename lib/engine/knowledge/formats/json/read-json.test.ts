import { expect, it } from "vitest";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { factsIn, textFile } from "@/test/fixtures/documents";

const json = (value) => textFile("prices.json", JSON.stringify(value));

it.each([
  ["records with nested fields", [{ name: "Wash", price: { car: 9, van: null } }], ["Wash | price car | 9"]],
  ["records by name", { Wash: { car: "$9" }, Wax: { car: "$19" } }, ["Wash | car | 9", "Wax | car | 19"]],
  ["nested objects", { shop: { prices: { oil_change: 49 } } }, ["oil change |  | 49"]],
  [
    "a list of rows",
    [
      ["Service", "Car"],
      ["Wash", "$9"],
    ],
    ["Wash | Car | 9"],
  ],
])("reads %s", async (_, value, facts) => {
  expect(await factsIn(json(value))).toEqual(facts);
});

it("reads chunks under their titles, without their search keywords", async () => {
  const chunk = {
    id: 7,
    model: "Mini digger",
    metadata: { keywords: ["2 ton"] },
    sections: [{ title: "Hire", text: "Delivery: $80" }],
  };
  const { facts } = await readKnowledge([json({ version: "2.0", chunks: [chunk] })]);
  expect(facts).toMatchObject([
    {
      section: ["Mini digger", "Hire"],
      value: { readings: [80] },
      citation: { place: "$.chunks[0].sections[0].text" },
    },
  ]);
});
