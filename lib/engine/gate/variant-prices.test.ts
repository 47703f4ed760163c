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

describe("replay of a plain price that has a special version", () => {
  it.each([
    ["How much is a respray?", "A respray is $130.", /^Fixes it/],
    ["How much is a respray in a hurry?", "A respray is $130.", /could not be replayed and judged/],
    ["How much is a respray in a hurry?", "An express respray is $190.", /^Fixes it/],
  ])("judges a patch that answers %j with %j", async (caller, reply, reason) => {
    const calls = [{ id: "respray", turns: [{ caller, agent: "A respray is $99.", node: "pricing" }] }, ...GOOD_CALLS];
    const quirk = (now) =>
      now.at === "pricing" &&
      /respray/i.test(now.caller) &&
      say(!now.system.includes("MARK") ? "A respray is $99." : /express/i.test(now.caller) ? "It's $190." : reply);
    const withVersions = `${PRICE_LIST}\n- Respray: $130\n- Express respray: $190\n`;
    expect((await gate([MARKED], { priceList: withVersions, calls, quirk })).decision.reason).toMatch(reason);
  });
});
