import { expect, it } from "vitest";
import { scenarioSchema } from "@/lib/engine/calls/scenario";
import { BIKE_SHOP } from "@/test/fixtures/scripted-shop";
import { scenarioFromCall } from "./scenario-from-call";

function turn(caller, name, more = {}) {
  const calls = [{ id: name, name, arguments: '{"day": "Friday"}', result: '{"status": "success"}', ...more }];
  return { caller, node: "booking", reply: "Done.", steps: [{ node: "booking", text: "Done.", calls }] };
}

function saved(call, wrongTurns = []) {
  const whole = { id: "call", channel: "text", simulated: false, context: {}, ...call };
  return scenarioSchema.parse(
    scenarioFromCall({ workflow: BIKE_SHOP }, whole, { name: "Saved", form: "says", wrongTurns }),
  );
}

it("expects only what the turns that went right got done, and keeps no answer that was borrowed or made up", () => {
  const turns = [
    turn("Book me in.", "book_slot"),
    turn("Thanks.", "cancel_slot", { answeredFrom: "another_call" }),
    turn("Text me.", "send_text", { answeredFrom: "written" }),
  ];
  const scenario = saved({ turns }, [1]);
  expect(scenario.expect).toEqual([{ tool: "book_slot" }, { tool: "send_text" }]);
  expect(scenario.toolSamples.map(({ name }) => name)).toEqual(["book_slot"]);
});

it.each([
  ["2026-03-06T10:00:00+01:00", "2026-03-06T09:00:00.000Z"],
  ["last Friday", undefined],
  [undefined, undefined],
])("takes the date %s as %s", (startedAt, kept) => {
  expect(saved({ startedAt, turns: [turn("Book me in.", "book_slot")] }).startedAt).toBe(kept);
});
