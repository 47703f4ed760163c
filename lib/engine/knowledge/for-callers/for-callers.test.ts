import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createJudge } from "@/lib/engine/check/create-judge";
import { readKnowledge } from "@/lib/engine/knowledge/read-knowledge";
import { excelFile, factsIn, pdfFile, TABLE_FILES, textFile, wordFile } from "@/test/fixtures/documents";

const cells = (...rows) => rows.map((row) => row.split("|"));
const csv = (...rows) => TABLE_FILES.CSV(cells(...rows));
const tableOf = async (file, choices) => (await readKnowledge([await file], choices)).documents[0].tables[0];
const pricesIn = async (file, choices) =>
  (await readKnowledge([await file], choices)).facts.map(({ subject, value }) => `${subject} ${value.readings}`);
const choice = (kind, more) => ({ kind, document: "prices.csv", table: "", ...more });

describe.each(Object.entries(TABLE_FILES))("in %s", (_, fileOf) => {
  it.each(["Our cost|Retail price", "Cost|Price", "Old|New", "Was|Now", "List price|Sale price"])(
    "callers pay the second of %s",
    async (headings) => {
      const file = fileOf(cells(`Item|${headings}`, "Kettle|$31|$24", "Toaster|$45|$38"));
      expect(await pricesIn(file)).toEqual(["Kettle 24", "Toaster 38"]);
    },
  );

  it("a name holds for the rest of its group", async () => {
    const file = fileOf(cells("Service|Size|Price", "Bath|Small|$30", "|Large|$40", "Trim|Small|$50", "|Large|$60"));
    expect(await pricesIn(file)).toEqual(["Bath 30", "Bath 40", "Trim 50", "Trim 60"]);
  });

  it("lists with no gap between them keep their own prices", async () => {
    const menu = cells("Starters|Price|Mains|Price", "Soup|$7|Steak|$29", "Salad|$9|Trout|$24");
    expect(await pricesIn(fileOf(menu))).toEqual(["Soup 7", "Salad 9", "Steak 29", "Trout 24"]);
    const uneven = cells("Service|Cat|Dog|Stay|Price", "Bath|$30|$40|Kennel|$38", "Trim|$50|$60||");
    expect(await pricesIn(fileOf(uneven))).toEqual(["Bath 30", "Bath 40", "Trim 50", "Trim 60", "Kennel 38"]);
  });

  it("a header of two lines keeps its columns beside another table", async () => {
    const rows = cells("Service|Price|||Extra|Fee", "|Cat|Dog||Nails|$9", "Bath|$30|$40||Teeth|$12", "Trim|$50|$60|||");
    const shifted = fileOf === TABLE_FILES.PDF ? rows.map((row) => row.toSpliced(3, 1)) : rows;
    expect(await factsIn(fileOf(shifted))).toEqual([
      "Bath | Price Cat | 30",
      "Bath | Price Dog | 40",
      "Trim | Price Cat | 50",
      "Trim | Price Dog | 60",
      "Nails | Fee | 9",
      "Teeth | Fee | 12",
    ]);
  });
});

it("finds the price to pay wherever its column stands, in any format", async () => {
  const others = fc.subarray(["Our cost", "Old price", "Margin", "Supplier price"], { minLength: 1, maxLength: 3 });
  const prices = fc.array(fc.integer({ min: 100, max: 999 }), { minLength: 2, maxLength: 4 });
  const names = ["Kettle", "Toaster", "Mixer", "Grill"];
  await fc.assert(
    fc.asyncProperty(
      others,
      fc.nat(3),
      prices,
      fc.constantFrom(...Object.values(TABLE_FILES)),
      async (extra, at, paid, fileOf) => {
        const rows = paid.map((price, row) => [
          names[row],
          ...extra.map((_, n) => `$${n + 11}`).toSpliced(at, 0, `$${price}`),
        ]);
        const file = fileOf([["Item", ...extra.toSpliced(at, 0, "Price")], ...rows]);
        expect(await pricesIn(file)).toEqual(paid.map((price, row) => `${names[row]} ${price}`));
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

it("keeps columns that only sound like costs or old prices", async () => {
  for (const headings of ["Parts cost|Labor cost", "New|Used", "Regular|Large", "Purchase price|Rental price"])
    expect(await pricesIn(csv(`Item|${headings}`, "Drill|$31|$24"))).toEqual(["Drill 31", "Drill 24"]);
});

describe("a cost of something else", () => {
  it.each([
    "Product cost|Client price",
    "Plate cost|Menu price",
    "Food cost|Lunch",
    "Cost|Customer pays",
    "Lab cost|Patient fee",
    "Paid|Selling price",
    "Stylist commission|Retail",
  ])("is the business's own in %s", async (headings) =>
    expect(await pricesIn(csv(`Item|${headings}`, "Tart|$4|$24"))).toEqual(["Tart 24"]),
  );

  it("is asked about beside a plain price", async () => {
    const { questions } = await tableOf(csv("Item|Product cost|Price", "Tart|$4|$24"));
    expect(questions).toMatchObject([{ columns: ["Product cost", "Price"] }]);
  });

  it.each(["Delivery cost|Retail price", "Cost per serving|Price", "Monthly cost|Price", "Parts cost|Total price"])(
    "is for callers in %s",
    async (headings) => expect(await pricesIn(csv(`Item|${headings}`, "Tart|$4|$24"))).toEqual(["Tart 4", "Tart 24"]),
  );
});

it("leaves out a margin under its initials, and a cost in a note", async () => {
  expect(await pricesIn(csv("Item|Price|GP %|Notes", "Tart|$24|49%|our cost $12"))).toEqual(["Tart 24"]);
});

it("takes (internal) for a place when it stands beside (external)", async () => {
  const [inside, outside] = ["Windows (internal)|$40", "Windows (external)|$60"];
  expect(await pricesIn(csv("Job|Price", inside, outside))).toEqual(["Windows (internal) 40", "Windows (external) 60"]);
  expect(await pricesIn(csv("Job|Price", inside, "Gutters|$60"))).toEqual(["Gutters 60"]);
});

it("leaves nothing of a usual price behind", async () => {
  expect(await factsIn(csv("Item|Price", "Tart|$24 (normally $31)"))).toEqual(["Tart | Price | 24"]);
});

it("reads costs and old prices from JSON keys", async () => {
  const items = [{ item: "Kettle", our_cost: 9, oldPrice: 31, price: 24 }];
  expect(await pricesIn(textFile("prices.json", JSON.stringify(items)))).toEqual(["Kettle 24"]);
});

it.each(["was $31 now $24", "$24 (was $31)", "$24 (reg. $31)", "$31 → $24", "~~$31~~ $24", "<del>$31</del> $24"])(
  "leaves the old price out of %s",
  async (price) => {
    for (const text of [`- Kettle: ${price}`, `| Item | Price |\n|-|-|\n| Kettle | ${price} |`]) {
      const { facts, documents } = await readKnowledge([textFile("prices.md", text)]);
      expect(facts.map(({ value }) => value.text)).toEqual(["$24"]);
      expect(documents[0].passages[0].text).not.toContain("31");
    }
  },
);

it("leaves out what is struck out in Excel, Word, HTML and PDF", async () => {
  const font = { strikethrough: true };
  const struck = new Map([
    ["1,1", { richText: [{ text: "$31", font }, { text: " $24" }] }],
    ["2,0", { value: "Toaster", style: { font } }],
  ]);
  const run = (text, mark = "") => `<w:r><w:rPr>${mark}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const files = [
    excelFile({ name: "Sheet1", rows: cells("Item|Price", "Kettle|", "Toaster|$45"), cells: struck }),
    wordFile(`<w:p>${run("Kettle: ")}${run("$31", "<w:dstrike/>")}${run(" $24")}</w:p>`),
    textFile("prices.html", '<p>Kettle: <span class="line-through">$31</span> $24</p>'),
    // The second line underlines the new price.
    pdfFile([
      ["Kettle: $31 $24", 50, 60],
      [81, 57, 98, 57],
      [100, 61, 117, 61],
    ]),
  ];
  for (const file of files) expect(await pricesIn(file)).toEqual(["Kettle 24"]);
});

describe("several prices for one thing", () => {
  const columns = csv("Item|Price A|Price B", "Kettle|$31|$24", "Toaster|$45|$45");
  const rows = csv("Item|Price", "Kettle|$31", "Toaster|$45", "Kettle|$24");

  it("are a question, and no facts, until one is chosen", async () => {
    expect((await tableOf(columns)).questions).toMatchObject([{ columns: ["Price A", "Price B"] }]);
    expect(await pricesIn(columns)).toEqual(["Toaster 45", "Toaster 45"]);
    const answer = [choice("column", { column: "Price B", forCallers: true })];
    expect((await tableOf(columns, answer)).questions).toEqual([]);
    expect(await pricesIn(columns, answer)).toEqual(["Kettle 24", "Toaster 45"]);
  });

  it("may be in rows, or in columns with no heading", async () => {
    expect((await tableOf(rows)).questions).toMatchObject([{ rows: ["Kettle / $31", "Kettle / $24"] }]);
    expect(await pricesIn(rows)).toEqual(["Toaster 45"]);
    const answer = [choice("row", { row: "Kettle / $24", forCallers: true })];
    expect(await pricesIn(rows, answer)).toEqual(["Toaster 45", "Kettle 24"]);
    const bare = await tableOf(csv("Kettle|$31|$24", "Toaster|$45|$38"));
    expect(bare.questions).toMatchObject([{ columns: ["Column 2", "Column 3"] }]);
  });
});

describe("choices", () => {
  const choices = [
    choice("column", { column: "Friends", forCallers: false }),
    choice("row", { row: "Mixer", forCallers: false }),
    choice("cell", { row: "Kettle", column: "Price", was: "$240", value: "$24" }),
  ];
  const [header, ...rows] = cells("Item|Friends|Price", "Kettle|$20|$240", "Mixer|$70|$80", "Toaster|$30|$38");

  it("hold when rows and columns move, and in another format", async () => {
    const order = fc.shuffledSubarray(rows, { minLength: rows.length });
    await fc.assert(
      fc.asyncProperty(
        order,
        fc.boolean(),
        fc.constantFrom(...Object.values(TABLE_FILES)),
        async (moved, swaps, fileOf) => {
          const file = fileOf([header, ...moved].map(([name, a, b]) => (swaps ? [name, b, a] : [name, a, b])));
          expect((await pricesIn(file, choices)).sort()).toEqual(["Kettle 24", "Toaster 38"]);
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  it("lapse when the cell changes or the column is gone", async () => {
    const { lapsed, facts } = await readKnowledge([csv("Item|Price", "Kettle|$26", "Mixer|$85")], choices);
    expect(lapsed).toEqual([choices[0], choices[2]]);
    expect(facts.map(({ value }) => value.text)).toEqual(["$26"]);
  });

  it("can let in a column that was guessed to be the business's own", async () => {
    const kept = [choice("column", { column: "Wholesale", forCallers: true })];
    expect(await pricesIn(csv("Item|Wholesale|Retail", "Kettle|$20|$24"), kept)).toEqual(["Kettle 20", "Kettle 24"]);
  });

  it("show in the table, a page at a time, and keep what is left out from search", async () => {
    const knowledge = await readKnowledge([TABLE_FILES.CSV([header, ...rows])], choices);
    const [table] = knowledge.documents[0].tables;
    expect(table).toMatchObject({ rowCount: 3, columns: [{}, { forCallers: false, why: "chosen" }, { why: null }] });
    expect(table.rows(0, 2)).toMatchObject([
      {
        name: "Kettle",
        place: "row 2",
        cells: [{}, { facts: [] }, { text: "$240", corrected: "$24", facts: [{ value: { text: "$24" } }] }],
      },
      { name: "Mixer", forCallers: false, why: "chosen", cells: [{}, { facts: [] }, { facts: [] }] },
    ]);
    expect(knowledge.search("kettle", 1)[0].text).toBe("Item: Kettle; Price: $24\nItem: Toaster; Price: $38");
    expect(knowledge.searchAsWritten("kettle", 1)[0].text).toMatch(/\$240\nItem: Mixer/);
  });
});

it("asks about bundles that differ only in their price", async () => {
  expect((await tableOf(csv("Item|Price A|Price B", "Tubes|2 for $30|2 for $26"))).questions).toHaveLength(1);
});

it.each([
  ["a cost", ["Item|Our cost|Price", "Kettle|$31|$44"], [], "fail"],
  ["a price in question", ["Item|Price A|Price B", "Kettle|$31|$44"], [], "inconclusive"],
  [
    "a corrected price",
    ["Item|Price", "Kettle|$31"],
    [choice("cell", { row: "Kettle", column: "Price", was: "$31", value: "$44" })],
    "fail",
  ],
  [
    "a row that was left out",
    ["Item|Price", "Kettle|$31", "Mixer|$90"],
    [choice("row", { row: "Kettle", forCallers: false })],
    "fail",
  ],
])("%s does not pass because the agent looked it up", async (_, rows, choices, outcome) => {
  const knowledge = await readKnowledge([await csv(...rows)], choices);
  const chunks = knowledge.searchAsWritten("kettle", 1).map(({ text, document }) => ({ text, filename: document }));
  const lookup = { id: "1", name: "retrieve_from_knowledge_base", arguments: "{}", result: JSON.stringify({ chunks }) };
  const reply = "The kettle is $31.";
  const turn = {
    caller: "How much is the kettle?",
    reply,
    node: "1",
    steps: [{ node: "1", text: reply, calls: [lookup] }],
  };
  expect(chunks[0].text).toContain("$31");
  expect(await createJudge(knowledge, null).judgeLastTurn({ context: {}, turns: [turn] })).toMatchObject({ outcome });
});
