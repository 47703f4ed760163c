import { expect, it } from "vitest";
import { say, withRule } from "@/test/fixtures/builders";
import { BIKE_SHOP } from "@/test/fixtures/scripted-shop";
import { gate } from "@/test/harness/gate";

const playing = (id, price) => withRule(BIKE_SHOP, "pricing", `RECORDING_ID: ${id} [ The brake bleed is ${price}. ]`);

const setting = {
  workflow: playing("old", "$90"),
  quirk: ({ at, job, system }) =>
    at === "pricing" && job === "brake bleed" && say(`● ${/RECORDING_ID: (.*\])/.exec(system)[1]}`),
};

it("a patch that only rewrites a recording's transcript fixes nothing", async () => {
  const { decision } = await gate([playing("old", "$58")], setting);
  expect(decision).toMatchObject({ outcome: "rejected", reason: expect.stringContaining("$90") });
});

it("a patch that plays a new recording survives only once a person accepts it", async () => {
  const patched = [playing("new", "$58")];
  const { decision } = await gate(patched, setting);
  expect(decision).toMatchObject({ outcome: "inconclusive", toAccept: ["Recording new"] });
  expect((await gate(patched, { ...setting, accepted: decision.toAccept })).decision.outcome).toBe("survived");
});
