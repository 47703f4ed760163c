import { describe, expect, it } from "vitest";
import { say } from "@/test/fixtures/builders";
import { GOOD_CALLS, PRICE_LIST, WRONG_CALL } from "@/test/fixtures/scripted-shop";
import { gate, MARKED } from "@/test/harness/gate";

const priceList = `${PRICE_LIST}\n| Job | Small bike | Large bike |\n|---|---|---|\n| Respray | $130 | $145 |\n`;

/** The decision on a patch that answers `after` where the live version answers `before`. */
async function decide(size, before, after, others) {
  const question = `How much is a respray for my ${size} bike?`;
  const calls = [{ id: "respray", turns: [{ caller: question, agent: before, node: "pricing" }] }, ...others];
  const quirk = ({ at, system, caller }) =>
    at === "pricing" &&
    new RegExp(`respray.*${size}`, "i").test(caller) &&
    say(system.includes("MARK") ? after : before);
  return (await gate([MARKED], { priceList, calls, quirk })).decision;
}

describe("replay of a price that depends on a size", () => {
  it.each([
    ["large", "A respray is $145.", /^Fixes it/],
    ["large", "A respray is $130.", /^Does not fix it/],
    ["big", "For a large bike a respray is $145.", /^Fixes it/],
    ["big", "A respray is $130.", /could not be replayed and judged/],
  ])("judges a patch that tells the owner of a %s bike %j", async (size, reply, reason) => {
    expect((await decide(size, "A respray is $99.", reply, GOOD_CALLS)).reason).toMatch(reason);
  });

  it.each([
    ["A respray is $145.", true],
    ["A respray is $130.", false],
  ])("holds %j to the live answer, which was left in doubt", async (reply, passes) => {
    const { outcome } = await decide("big", "A respray is $145.", reply, [WRONG_CALL]);
    expect(outcome === "survived").toBe(passes);
  });
});
