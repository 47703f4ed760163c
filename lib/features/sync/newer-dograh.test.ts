import { expect, it } from "vitest";
import { storedCalls } from "@/lib/store/queries/calls";
import { shopDefinition } from "@/test/fakes/dograh-bike-shop";
import { priceCall } from "@/test/fixtures/bike-shop";
import { node } from "@/test/fixtures/builders";
import { connectShop } from "@/test/harness/connected-shop";
import { dataOf, releasingShop } from "@/test/harness/releasing";
import { VIEWS } from "@/test/harness/views";
import { openWorkshop } from "@/test/harness/workshop";

const event = (turn, type, payload) => ({ type: `rtf-${type}`, turn, payload });
const said = (turn, text) => event(turn, "user-transcription", { text, final: true });
const replied = (turn, text) => event(turn, "bot-text", { text });
const entered = (turn, node_id, node_name, previous_node_id) =>
  event(turn, "node-transition", { node_id, node_name, previous_node_id });

async function imported(realtime_feedback_events, tools = []) {
  const workshop = await openWorkshop();
  const prepare = ({ addCall, fake }) => {
    fake.tools.push(...tools);
    addCall(priceCall(""), { logs: { realtime_feedback_events } });
  };
  await connectShop(workshop, { calls: [], prepare });
  const [{ call }] = await storedCalls(workshop.db, {});
  return { call, failures: await workshop.db.failure.count() };
}

it("keeps a node of an unknown type through a sync and a promotion, and says so", async () => {
  const { nodes, edges } = shopDefinition();
  const definition = JSON.parse(
    JSON.stringify({ nodes: [...nodes, node("survey", "survey", undefined, { stars: 5 })], edges }),
  );
  const { db, agentId, release, live } = await releasingShop({ definition });
  expect(JSON.stringify(await VIEWS.warnings(db, { id: agentId }))).toContain("which Regraft does not know");
  expect([await release(), dataOf(live(), "survey").stars]).toEqual([2, 5]);
});

it("does not count the timings of speech and synthesis as model replies", async () => {
  const timed = (kind) => event(1, "ttfb-metric", { kind });
  const log = (timings) => [entered(0, "welcome"), said(1, "Hello?"), ...timings, replied(1, "Hello!")];
  const { call } = await imported(log(["stt", "llm", "tts", "tts"].map(timed)));
  expect(call.turns).toEqual((await imported(log([timed(undefined)]))).call.turns);
});

it("shows another agent's turns after a transfer, and does not blame them on this one", async () => {
  const tool = {
    tool_uuid: "t",
    name: "To sales",
    category: "transfer_agent",
    status: "active",
    definition: { config: {} },
  };
  const transfer = { function_name: "to_sales", tool_call_id: "c" };
  const { call, failures } = await imported(
    [
      entered(0, "welcome", "Welcome", null),
      said(1, "Put me through to sales."),
      event(1, "function-call-start", transfer),
      event(1, "function-call-end", { ...transfer, result: "{'status': 'success'}" }),
      entered(1, "their-start", "Sales", null),
      replied(1, "Sales here."),
      said(2, "How much is a tune-up?"),
      replied(2, "A tune-up is $40."),
    ],
    [tool],
  );
  expect(call.turns.at(-1)).toMatchObject({ caller: "Put me through to sales.", reply: "" });
  expect(call.handedOver.map(({ reply }) => reply)).toEqual(["Sales here.", "A tune-up is $40."]);
  expect(failures).toBe(0);
});
