import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { recordedClaims } from "@/lib/engine/models/recorded-claims";
import { checkExample, readExample } from "./read-example";

async function load(name: string) {
  const folder = join(import.meta.dirname, name);
  const calls = { name: "calls.jsonl", bytes: readFileSync(join(folder, "calls.jsonl")) };
  const { model, claims, repairs } = JSON.parse(readFileSync(join(folder, "recording.json"), "utf8"));
  const { failures, calls: checked } = await checkExample(
    await readExample(folder),
    calls,
    recordedClaims(model, claims),
  );
  expect(
    checked.flatMap(({ findings }) => findings).filter(({ verdict }) => verdict.outcome === "inconclusive"),
  ).toEqual([]);
  return { failures, repairs };
}

// These fail when a change to the judge or to blame has outdated the recordings: run `npm run examples:record`.

test("the shop has a made-up price and a misrouted call, each with a recorded repair", async () => {
  const { failures, repairs } = await load("car-repair-shop");
  expect(failures.map(({ cause }) => `${cause.kind} ${cause.node}`).sort()).toEqual([
    "route welcome",
    "speaker prices",
  ]);
  expect(repairs.map(({ failureKey }) => failureKey).sort()).toEqual(failures.map(({ key }) => key).sort());

  const price = repairs.find(({ failureKey }) => failureKey.includes("prices"));
  const outcomes = price?.events.flatMap((event) => (event.type === "decided" ? [event.decision.outcome] : []));
  expect(outcomes?.sort()).toEqual(["rejected", "rejected", "survived"]);
});

test("the clinic has one open failure, of the same shape as the shop's price", async () => {
  const price = (await load("car-repair-shop")).failures.find(({ cause }) => cause.node === "prices");
  const { failures, repairs } = await load("clinic");
  expect(failures.map(({ cause, signature }) => [cause.node, signature])).toEqual([["billing", price?.signature]]);
  expect(repairs).toEqual([]);
});
