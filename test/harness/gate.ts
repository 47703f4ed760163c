import { blameCall } from "@/lib/engine/blame/check-call";
import { correctVerdict } from "@/lib/engine/blame/correction";
import { groupFailures } from "@/lib/engine/blame/group-failures";
import { createJudge } from "@/lib/engine/check/create-judge";
import { runGate } from "@/lib/engine/gate/run-gate";
import { withInferredTools } from "@/lib/engine/replay/infer-tools";
import { lenientReply } from "@/test/fakes/lenient-judge";
import { agentOf, callsOf, say, scriptedModel, withRule } from "@/test/fixtures/builders";
import {
  BIKE_SHOP,
  bikeShopReply,
  GOOD_CALLS,
  LOOKUP,
  PRICE_LIST,
  situationOf,
  WRONG_CALL,
} from "@/test/fixtures/scripted-shop";

export const fixed = (workflow) => withRule(workflow, "pricing", `Call ${LOOKUP}.`);
export const marked = (workflow) => withRule(fixed(workflow), "global", "MARK");
export const GOOD = fixed(BIKE_SHOP);
export const MARKED = marked(BIKE_SHOP);

export const whenMarked = (quirk) => (situation) => situation.system.includes("MARK") && quirk(situation);
export const statusesOf = ({ cells }) => Object.fromEntries(cells.map(({ caseId, status }) => [caseId, status]));

/** A judge model that finds no fault in a call, will not play the caller, and otherwise answers from `compare` and `lines`. */
function judgeModel({ compare = () => ({ verdict: "fine" }), lines = () => [] }) {
  return scriptedModel(({ messages: [{ content: task }, { content }] }) => {
    if (task.startsWith("You audit")) return say(lenientReply(content));
    if (task.startsWith("You play a customer")) return say("");
    if (task.startsWith("You stand in for a tool")) return say('{"result": {"status": "confirmed"}}');
    const shown = JSON.parse(content);
    return say(JSON.stringify(task.startsWith("You compare") ? compare(shown) : { lines: lines(shown) }));
  });
}

/** Runs the gate on the bike shop. `quirk` answers in the shop's place whenever it returns a reply. */
export async function gate(candidates, setting = {}) {
  const {
    workflow = BIKE_SHOP,
    calls = [WRONG_CALL, ...GOOD_CALLS],
    quirk = () => null,
    corrections = {},
    ...more
  } = setting;
  const { samples, toolSamples, judging, givesSeveral, takesOut, priceList = PRICE_LIST, ...input } = more;
  const agent = { ...(await agentOf(workflow, priceList)), toolSamples };
  const read = await callsOf(agent, calls);
  const judge = createJudge(agent.knowledge, judging ? judgeModel(judging) : null);
  const checked = await Promise.all(
    read.map(async (call) => {
      const [first, ...rest] = await judge.judgeCall(call);
      const correction = corrections[call.id];
      return blameCall(agent, call, [
        correction ? correctVerdict(first, call.turns[0].reply, correction) : first,
        ...rest,
      ]);
    }),
  );
  const replyTo = (request) => quirk(situationOf(request)) || bikeShopReply(request);
  const model = scriptedModel((request) => {
    const others = givesSeveral && request.n > 1 && Array.from({ length: request.n - 1 }, () => replyTo(request));
    return { ...replyTo(request), ...(others && { others }) };
  }, 4);
  const events = [];
  const live = withInferredTools(agent, read);
  const decisions = await runGate(
    {
      live,
      candidates,
      calls: checked,
      failures: groupFailures(workflow, checked),
      grouped: Boolean(givesSeveral),
      ...input,
    },
    { model, judge, samples, takesOut, now: new Date(0), onEvent: (event) => void events.push(event) },
  );
  return { decisions, decision: decisions[0], events, requests: model.requests, judged: judge.model?.requests };
}
