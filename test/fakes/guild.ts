import { once } from "node:events";
import { createServer } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { z } from "zod";

const KEY = "key_1:s3cret-value";
const WORKSPACE = "shop/voice";
const strings = (...names) => z.strictObject(Object.fromEntries(names.map((name) => [name, z.string()])));

const createBody = z.strictObject({
  session_type: z.literal("api_trigger"),
  agent_id: z.string().optional(),
  agent_input: z.strictObject({
    candidate: strings("operation", "target", "diff", "reflection"),
    triggering_failure: strings("caller_utterance", "agent_utterance", "ground_truth", "failure_type"),
    historical_cases: z.array(strings("persona_id", "caller_utterance", "expected_behaviour")),
  }),
});

export const APPROVAL = { fixes_new_failure: true, regression_risk: [], verdict: "promote", reasoning: "Looks safe." };

const problem = (status, message) => ({ status, body: { error: "error", message } });

/**
 * Guild's sessions on loopback, built from its published contract. A session runs for `polls` reads, and then has
 * `status` and `events`; by default these are a tool's result and the `output`. `override` may answer a request first.
 */
export async function startFakeGuild(script = {}) {
  const { output = APPROVAL, status = "DONE", polls = 0, override = () => undefined } = script;
  const toolResult = { type: "runtime_done", content: { rows: 3 } };
  const events = script.events ?? [toolResult, { type: "runtime_done", content: output }];
  const requests = [];
  const inputs = [];
  const reads = [];

  function session(id, state) {
    const root_task = state && { id: `task-${id}`, status: state };
    return { id, session_type: "api", session_url: `${origin}/app/sessions/${id}`, root_task, token_usage: null };
  }

  function answer({ method, url, body, authorization }) {
    if (authorization !== `Basic ${btoa(KEY)}`) return problem(401, "Invalid credentials");
    const { pathname, searchParams } = new URL(url, origin);
    if (method === "POST" && pathname === `/v1/workspaces/${WORKSPACE}/sessions`) {
      const { data, error } = createBody.safeParse(JSON.parse(body));
      if (error) return problem(400, error.message);
      reads.push(0);
      return { status: 201, body: session(String(inputs.push(data.agent_input) - 1), null) };
    }
    const [, id, isEvents] = /^\/v1\/sessions\/(\d+)(\/events)?$/.exec(pathname) ?? [];
    if (method !== "GET" || !inputs[id]) return problem(404, "Not found");
    if (!isEvents) return { status: 200, body: session(id, ++reads[id] > polls ? status : "STARTED") };
    const types = searchParams.get("types")?.split(",") ?? [];
    const items = reads[id] > polls ? events.filter(({ type }) => types.includes(type)) : [];
    return { status: 200, body: { items, pagination: { total_count: items.length, has_more: false } } };
  }

  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, authorization: headers.authorization, body: await textOf(incoming) };
    requests.push(request);
    const reply = override(request) ?? answer(request);
    response.writeHead(reply.status, { "content-type": "application/json" });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const baseUrl = `${origin}/v1`;

  return {
    settings: { apiKey: KEY, workspace: WORKSPACE, baseUrl },
    env: { GUILD_API_KEY: KEY, GUILD_WORKSPACE: WORKSPACE, GUILD_BASE_URL: baseUrl },
    /** The agent's input in each session. */
    inputs,
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
