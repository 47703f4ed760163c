type Data = Record<string, unknown>;
type Item = { id: string; type?: string; source?: string; target?: string; data: Data };
export type FakeDefinition = { nodes?: Item[]; edges?: Item[] } & Data;

export type FakeVersion = {
  id: number;
  version_number: number;
  status: string;
  created_at: string;
  published_at: string | null;
  workflow_json: FakeDefinition;
  workflow_configurations: Data;
  template_context_variables: Data;
};

/** Versions are newest first, and hold the real keys. */
export type FakeAgent = { name: string; versions: FakeVersion[] };

export type SaveBody = {
  workflow_definition?: FakeDefinition;
  workflow_configurations?: Data;
  template_context_variables?: Data;
};

export type Reply = [status: number, body: unknown];

const STRIPPED = ["regraft", "invalid", "wait_for_user_response", "pre_call_fetch_enabled", "is_static"];
let lastId = 1_000;

const mask = (key: string): string => "*".repeat(Math.max(key.length - 4, 0)) + key.slice(-4);

export function masked<T>(value: T): T {
  const hide = (name: string, child: unknown): unknown =>
    name.endsWith("api_key") && typeof child === "string" ? mask(child) : child;
  return JSON.parse(JSON.stringify(value, hide));
}

function withKeysOf<T>(stored: unknown, sent: T): T {
  if (typeof sent !== "object" || sent === null || Array.isArray(sent)) return sent;
  const entries = Object.entries(sent).map(([name, value]) => {
    const old = (stored as Data | undefined)?.[name];
    const isItsMask = name.endsWith("api_key") && typeof old === "string" && value === mask(old);
    return [name, isItsMask ? old : withKeysOf(old, value)];
  });
  return Object.fromEntries(entries);
}

export function newAgent(name: string, definition: FakeDefinition, at = "2026-01-01T00:00:00.000000Z"): FakeAgent {
  const settings = { workflow_configurations: {}, template_context_variables: {} };
  const first = { id: ++lastId, version_number: 1, status: "published", created_at: at, published_at: at };
  return { name, versions: [{ ...first, workflow_json: structuredClone(definition), ...settings }] };
}

export function shownWorkflow({ name, versions }: FakeAgent): Reply {
  const { workflow_json, workflow_configurations, template_context_variables, ...newest } = versions[0] as FakeVersion;
  const numbers = { version_number: newest.version_number, version_status: newest.status };
  const parts = { workflow_definition: workflow_json, workflow_configurations, template_context_variables };
  return [200, masked({ name, ...parts, ...numbers })];
}

const invalid = (status: number, id: string | null, message: string): Reply => [
  status,
  { detail: { is_valid: false, errors: [{ id, message }] } },
];

export function saveDraft(agent: FakeAgent, body: SaveBody): Reply {
  const present = agent.versions[0] as FakeVersion;
  const sent = structuredClone(body.workflow_definition);
  if ((sent?.nodes?.filter(({ type }) => type === "startCall").length ?? 0) > 1) {
    return invalid(409, null, "Workflow can have at most one Start Call");
  }
  for (const item of [...(sent?.nodes ?? []), ...(sent?.edges ?? [])]) {
    item.data = withKeysOf(present.workflow_json.nodes?.find(({ id }) => id === item.id)?.data, item.data);
    for (const field of STRIPPED) delete item.data[field];
    if (item.type === "trigger") item.data.trigger_path ||= `new-path-${++lastId}`;
  }
  const configuration = withKeysOf(present.workflow_configurations, body.workflow_configurations);
  if (JSON.stringify(configuration ?? {}).includes('api_key":"*')) {
    return [422, { detail: "The api_key appears to be masked." }];
  }
  if (present.status !== "draft") {
    const numbers = { id: ++lastId, version_number: present.version_number + 1 };
    agent.versions.unshift({ ...structuredClone(present), ...numbers, status: "draft", published_at: null });
  }
  const draft = agent.versions[0] as FakeVersion;
  draft.workflow_json = sent ?? draft.workflow_json;
  draft.workflow_configurations = configuration ?? draft.workflow_configurations;
  draft.template_context_variables = body.template_context_variables ?? draft.template_context_variables;
  return shownWorkflow(agent);
}

export function publishDraft({ versions: [draft, live] }: FakeAgent, at = new Date().toISOString()): Reply {
  if (draft?.status !== "draft" || !live) return [400, { detail: "No draft to publish" }];
  const { nodes = [], edges = [] } = draft.workflow_json;
  if (edges.some(({ target }) => !nodes.some(({ id }) => id === target))) return [500, "Internal Server Error"];
  const cutOff = nodes.find(({ id, type }) => type === "agentNode" && !edges.some(({ target }) => target === id));
  if (cutOff) return invalid(422, cutOff.id, "Agent Node must have at least 1 incoming edge(s)");
  const keyless = nodes.find(
    ({ type, data }) => type === "tuner" && data.tuner_enabled !== false && !data.tuner_api_key,
  );
  if (keyless) return invalid(422, keyless.id, "Tuner node is enabled but missing required fields: tuner_api_key");
  live.status = "archived";
  Object.assign(draft, { status: "published", published_at: at });
  return [200, { id: draft.id, version_number: draft.version_number, status: draft.status, published_at: at }];
}
