import { expect, it } from "vitest";
import { edited, invoke, withRule } from "@/test/fixtures/builders";
import { BIKE_SHOP, situationOf } from "@/test/fixtures/scripted-shop";
import { seededRandom } from "@/test/fixtures/seeded-random";
import { fixed, GOOD, gate } from "@/test/harness/gate";

const triesIn = ({ events }) => events.filter(({ type }) => type === "try");

/** A gate whose every run may take the tries of those before it. */
function gateWithArchive() {
  const kept = new Map();
  return async (candidates, setting = {}, grounds = "") => {
    const earlier = new Map(kept);
    const archive = { grounds, find: async () => earlier };
    const run = await gate(candidates, { ...setting, samples: { find: async () => undefined, archive } });
    for (const { slot, trace, try: made } of triesIn(run)) if (slot) kept.set(slot, { made, trace });
    return run;
  };
}

const on = (workflow) => [[fixed(workflow)], { workflow }];

it("pays only for the requests that another version changes", async () => {
  const run = gateWithArchive();
  const first = await run([GOOD]);
  const same = await run([GOOD]);
  expect([same.decision, same.requests]).toEqual([first.decision, []]);

  const moved = await run(...on(withRule(BIKE_SHOP, "booking", "Be kind.")));
  expect(moved.decision.outcome).toBe("survived");
  expect(moved.requests.map((request) => situationOf(request).at).filter((at) => at !== "booking")).toEqual([]);
});

it.each([
  ["the global prompt", withRule(BIKE_SHOP, "global", "Be kind.")],
  ["the greeting", edited(BIKE_SHOP, "welcome", { greeting: "Hi." })],
  ["a route on offer", edited(BIKE_SHOP, "pricing-bye", { condition: "The caller is done." })],
  ["the documents on offer", edited(BIKE_SHOP, "pricing", { document_uuids: ["doc-2"] })],
])("takes no try whole once %s differs", async (_, workflow) => {
  const run = gateWithArchive();
  await run([GOOD]);
  const again = await run(...on(workflow));
  expect(triesIn(again).filter(({ reused }) => reused)).toEqual([]);
});

it("takes nothing on other grounds, and nothing of a call that was corrected", async () => {
  const run = gateWithArchive();
  const first = await run([GOOD]);
  expect((await run([GOOD], {}, "other rules")).requests).toHaveLength(first.requests.length);
  const corrected = await run([GOOD], { corrections: { wheel: { outcome: "pass", by: "Maya" } } });
  const fresh = triesIn(corrected).filter(({ reused }) => !reused);
  expect(new Set(fresh.map(({ caseId }) => caseId))).toEqual(new Set(["wheel#0"]));
});

it("keeps the replies but judges again where only the judge would read something else", async () => {
  const run = gateWithArchive();
  await run([GOOD], { judging: {} });
  const workflow = withRule(BIKE_SHOP, "welcome", "Never name a price.");
  const again = await run([fixed(workflow)], { workflow, judging: {} });
  const ofPastTurn = triesIn(again).filter(({ caseId }) => caseId === "wheel#0");
  expect([ofPastTurn.length > 0, ofPastTurn.some(({ reused }) => reused)]).toEqual([true, false]);
  expect(again.requests.filter((request) => situationOf(request).at === "pricing")).toEqual([]);
  expect(JSON.stringify(again.judged)).toContain("The wheel truing is $35.");
});

it("gives no second chance to a try that strayed to a node which has changed", async () => {
  const random = seededRandom(3);
  let strays = true;
  const quirk = ({ at, job, called }) =>
    job === "wheel truing" && at === "pricing" && called.length < 2 && strays && random() < 0.3 && invoke("booking");
  const run = gateWithArchive();
  const results = (made) =>
    new Map(
      triesIn(made).flatMap(({ caseId, candidate, key, try: { result } }) =>
        caseId === "wheel#0" && candidate === 0 ? [[key.split("/").at(-1), result]] : [],
      ),
    );
  const first = await run([GOOD], { quirk });
  strays = false;
  const workflow = withRule(BIKE_SHOP, "booking", "Be kind.");
  const again = await run([fixed(workflow)], { workflow, quirk });
  expect([...results(first).values()]).toContain("miss");
  expect(results(again)).toEqual(results(first));
});

it("never lends one try twice, or to the other side", async () => {
  const run = gateWithArchive();
  const first = await run([GOOD], { givesSeveral: true });
  const sides = new Map(triesIn(first).map((event) => [event.try, event.candidate]));
  const again = triesIn(await run([GOOD], { thorough: true })).filter(({ reused }) => reused);
  expect(again.length).toBeGreaterThan(0);
  expect(new Set(again.map((event) => event.try)).size).toBe(again.length);
  expect(again.filter((event) => sides.get(event.try) !== event.candidate)).toEqual([]);

  // What was patched is live now, and its tries are still not the live version's.
  const next = await run([withRule(GOOD, "pricing", "Smile.")], { workflow: GOOD });
  expect(triesIn(next).filter(({ reused }) => reused)).toEqual([]);
});
