import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { finalNodeOf } from "@/lib/engine/calls/call";
import { readCalls } from "@/lib/engine/calls/read-calls";
import { callIsOver } from "@/lib/engine/calls/results";
import { asInDograh } from "@/lib/engine/models/endpoint/as-in-dograh";
import { startNodeOf } from "@/lib/engine/workflow/graph";
import { readWorkflow } from "@/lib/engine/workflow/read-workflow";
import { readTools } from "@/lib/engine/workflow/tools";
import { agentOf, fileOf, scriptedModel } from "@/test/fixtures/builders";
import { hasSharedData, sharedPath } from "@/test/harness/shared-data";
import { buildRequest } from "./build-request";
import { extractionRequests } from "./extract";
import { playTurn } from "./play-turn";

const now = new Date();
const namesIn = (folder) => (hasSharedData ? readdirSync(sharedPath("dograh-recorded", folder)) : ["no shared data"]);
const essence = ({ messages, tools }) => ({ messages, tools });

async function load(folder, name) {
  const recording = JSON.parse(readFileSync(sharedPath("dograh-recorded", folder, name), "utf8"));
  const { workflow } = readWorkflow(fileOf(name, recording.workflow));
  const agent = await agentOf(workflow, "", readTools(fileOf(name, recording.tools)));
  const { calls, problems } = await readCalls([fileOf(name, recording.run)], workflow, agent.tools);
  expect(problems).toEqual([]);
  const exchanges = recording.model_requests.filter(({ kind }) => kind === "conversation");
  return { recording, agent, call: calls[0], exchanges, sent: exchanges.map(({ request }) => essence(request)) };
}

function rebuiltFromLog(agent, call) {
  return call.turns.flatMap((turn, index) =>
    turn.steps.flatMap((step, at) => {
      const turns = [...call.turns.slice(0, index), { ...turn, steps: turn.steps.slice(0, at) }];
      return step.greeting ? [] : [essence(buildRequest(agent, { ...call, turns }, now))];
    }),
  );
}

describe.skipIf(!hasSharedData)("chats recorded from Dograh", () => {
  it.each(namesIn("conversations"))(
    "%s: given the replies and tool results, replay sends the same requests",
    async (name) => {
      const { recording, agent, call, exchanges, sent } = await load("conversations", name);
      const model = scriptedModel(
        exchanges.map(({ reply }) => ({ text: reply.content ?? "", calls: reply.tool_calls ?? [] })),
      );
      const answerTool = ({ id }) => ({
        result: recording.final_history.find((each) => each.tool_call_id === id).content,
      });

      const turns = [];
      for (const [index, expected] of recording.turns.entries()) {
        const node = index === 0 ? startNodeOf(agent.workflow).id : finalNodeOf(turns.at(-1));
        const begun = { caller: expected.caller, node, steps: [], reply: "", at: call.turns[index].at };
        const { turn } = await playTurn(agent, { ...call, turns: [...turns, begun] }, { model, answerTool, now });
        expect([turn.reply, finalNodeOf(turn), callIsOver(agent.workflow, turn)]).toEqual([
          expected.agent ?? "",
          expected.node_after,
          expected.call_ended,
        ]);
        turns.push(turn);
      }
      expect(model.requests.map(essence)).toEqual(sent);
    },
  );

  it.each(["retail-order.json", "unusual-tool-calls.json"])(
    "%s: extraction is asked as Dograh asked it",
    async (name) => {
      const { recording, agent, call } = await load("conversations", name);
      const sent = recording.model_requests.filter(({ kind }) => kind === "extraction");
      expect(sent).not.toEqual([]);
      expect(extractionRequests(agent.workflow, call, now).map(({ request }) => request.messages)).toEqual(
        sent.map(({ request }) => request.messages),
      );
    },
  );

  it.each(namesIn("conversations"))("%s: the run's log alone gives the same requests", async (name) => {
    const { agent, call, sent, exchanges } = await load("conversations", name);
    expect(rebuiltFromLog(agent, call)).toEqual(sent);
    const [{ request }] = exchanges;
    expect(asInDograh("openai", { model: request.model, ...sent[0] }).temperature).toBe(request.temperature);
  });
});

describe.skipIf(!hasSharedData)("voice calls recorded from Dograh", () => {
  // The two prompts that Dograh adds when the caller is silent are not in the log.
  const UNLOGGED_REQUESTS = { "silence.json": 2 };

  it.each(namesIn("voice-calls"))("%s: the run's log gives every request that it holds", async (name) => {
    const { agent, call, sent } = await load("voice-calls", name);
    expect(rebuiltFromLog(agent, call)).toEqual(sent.slice(0, sent.length - (UNLOGGED_REQUESTS[name] ?? 0)));
  });
});
