import { expect, it } from "vitest";
import { addAgent } from "@/lib/features/agents/add-files";
import { callsFile, priceCall, workflowFile } from "@/test/fixtures/bike-shop";
import { scratchStore } from "@/test/harness/workshop";
import { callSearchView } from "./call-search-view";

const said = (id, ...lines) => ({ id, turns: lines.map((caller) => ({ caller, agent: "Sure.", node: "prices" })) });

it("finds every call that holds the words, once, however the calls are cut into stretches", async () => {
  const { db } = await scratchStore();
  const sameMoment = Array.from({ length: 60 }, (_, at) => ({
    ...priceCall(`tune-${at}`),
    startedAt: "2026-01-01T00:00:00Z",
  }));
  const calls = [
    ...sameMoment,
    said("cafe", "Hello.", "Wait. Is the CAFÉ open? It’s late."),
    said("price", "I paid $1,140 for brake pads"),
    said("pads", "Do pads fit my brake? 40 of them"),
    said("japanese", "ブレーキの値段は"),
  ];
  const { agentId } = await addAgent(db, { workflow: workflowFile(), knowledge: [], calls: [callsFile(calls)] });
  async function find(search, atOnce = 40, after = {}) {
    const { rows, next } = await callSearchView(db, { agentId, search, ...after }, atOnce);
    return next ? [...rows, ...(await find(search, atOnce, { ...next, before: new Date(next.before) }))] : rows;
  }
  const names = async (...args) => (await find(...args)).map(({ name }) => name).sort();

  for (const atOnce of [7, 40, 64, 1_000])
    expect(await names("tune-up", atOnce)).toEqual(sameMoment.map(({ id }) => id).sort());
  expect(await find("café open")).toMatchObject([{ name: "cafe", match: { turn: 1, text: "Is the CAFÉ open?" } }]);
  const expected = {
    "it's late": ["cafe"],
    "pads brake": ["pads", "price"],
    '"brake pads"': ["price"],
    $1140: ["price"],
    "40 pads": ["pads"],
    値段: ["japanese"],
    "tune-59": ["tune-59"],
    "%": [],
    br_ke: [],
  };
  for (const [search, found] of Object.entries(expected)) expect(await names(search), search).toEqual(found);
});
