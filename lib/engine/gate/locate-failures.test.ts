import { expect, it } from "vitest";
import { checkCall } from "@/lib/engine/blame/check-call";
import { createJudge } from "@/lib/engine/check/create-judge";
import { agentOf, callsOf, invoke, say, scriptedModel } from "@/test/fixtures/builders";
import { BIKE_SHOP, PRICE_LIST, priceTurn, situationOf } from "@/test/fixtures/scripted-shop";
import { locateFailures } from "./locate-failures";

it("blames the route that replay shows, where the transcript names no node", async () => {
  const agent = await agentOf(BIKE_SHOP, PRICE_LIST);
  const judge = createJudge(agent.knowledge, null);
  const [call] = await callsOf(agent, [{ id: "c", turns: [priceTurn("brake bleed", "$90", null)] }]);
  const guessed = await checkCall(agent, call, judge);
  const model = scriptedModel((request) =>
    situationOf(request).at === "welcome" ? invoke("booking") : say("It is $75."),
  );
  const [located] = await locateFailures(agent, [guessed], { model, judge, now: new Date(0), onEvent: () => {} });
  expect([guessed, located].map(({ findings }) => findings[0].blame.cause.node)).toEqual(["pricing", "welcome"]);
  expect(located.call.turns[0].reply).toBe("The brake bleed is $90.");
});
