import { z } from "zod";
import { askForJson } from "./ask-for-json";
import { Budget } from "./budget";
import type { ChatModel, ChatRequest } from "./chat-model";
import { openEndpointModels } from "./endpoint/endpoint-models";
import { ModelError, type Obstacle } from "./errors";
import { type ModelSettings, modelNameOf, type Role, usesEndpoint } from "./settings";

export type ModelTest = {
  role: Role;
  model: string | null;
  /** `failed` is any other fault, such as a judge that writes no JSON. */
  status: "ok" | "built_in" | "failed" | Obstacle;
  /** A sentence or two for the person. It never holds the key. */
  message: string;
};

/** The setting may be right, and the provider down or out of credit. */
export function isPassingFault({ status }: ModelTest): boolean {
  return ["unreachable", "rate_limited", "no_credit"].includes(status);
}

const WAIT_SECONDS = 45;
const FUNCTION = "look_up_opening_hours";

const CALL_A_FUNCTION: ChatRequest = {
  messages: [
    { role: "system", content: `You answer a shop's phone. Call ${FUNCTION} before you say when the shop is open.` },
    { role: "user", content: "When are you open on Monday?" },
  ],
  tools: [
    {
      type: "function",
      function: {
        name: FUNCTION,
        description: "Finds the shop's opening hours on a day of the week.",
        parameters: { type: "object", properties: { day: { type: "string" } }, required: ["day"] },
      },
    },
  ],
};

const BUILT_IN: Record<Role, string> = {
  agent: "The built-in model plays the agent. It is downloaded on first use.",
  judge: "No model judges: answers are checked by their values alone, unless you choose the built-in judge.",
  proposer: "No model writes patches: they come from templates.",
};

/** Asks each role's model for what its job needs, in one small request that holds none of the user's data. */
export async function testModels(settings: ModelSettings, signal?: AbortSignal): Promise<ModelTest[]> {
  // In turn, since a local server answers one at a time and the wait would pass for a time-out.
  const agent = await testRole(settings, "agent", signal);
  const judge = await testRole(settings, "judge", signal);
  const isSame = judge.model !== null && judge.model === modelNameOf(settings, "proposer");
  return [agent, judge, isSame ? { ...judge, role: "proposer" } : await testRole(settings, "proposer", signal)];
}

async function testRole(settings: ModelSettings, role: Role, signal?: AbortSignal): Promise<ModelTest> {
  if (role === "judge" && settings.builtInJudge)
    return { role, model: null, status: "built_in", message: "The built-in model judges plain claims." };
  if (!usesEndpoint(settings)) return { role, model: null, status: "built_in", message: BUILT_IN[role] };
  const model = modelNameOf(settings, role) ?? null;
  const timeoutSeconds = settings.timeoutSeconds ?? WAIT_SECONDS;
  // Opened for this role alone, so that one role's fault does not stop another's test.
  const models = openEndpointModels({ ...settings, timeoutSeconds }, new Budget(), { patienceMs: 0 });
  try {
    const message = await (role === "agent" ? callFunction : writeJson)(models[role], signal);
    return { role, model, status: "ok", message };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { role, model, status: error.obstacle ?? "failed", message: error.message };
  }
}

async function callFunction(model: ChatModel, signal?: AbortSignal): Promise<string> {
  const { calls } = await model.complete(CALL_A_FUNCTION, signal);
  if (calls.some((call) => call.function.name === FUNCTION)) return `The model ${model.name} calls functions.`;
  const message = `The model ${model.name} answers, but did not call the function that it was told to call. An agent needs functions to move between nodes and to look things up.`;
  throw new ModelError("settings", message, { obstacle: "no_functions" });
}

async function writeJson(model: ChatModel, signal?: AbortSignal): Promise<string> {
  const question = { role: "user", content: 'What is 2 plus 3? Give it as "sum".' } as const;
  await askForJson(model, [question], z.object({ sum: z.number() }), signal);
  return `The model ${model.name} answers in JSON.`;
}
