import { beforeEach, describe, expect, it, vi } from "vitest";
import { OPERATIONS } from "@/lib/server/api/operations/all";
import { SERVICES, VIEWS } from "@/lib/server/features";
import { provideRuntime } from "@/lib/server/runtime";
import { expectedAccess } from "@/test/fixtures/expected-access";
import { twoClients } from "@/test/harness/two-clients";
import { scratchFolder } from "@/test/harness/workshop";
import { GET as getView } from "./api/views/[name]/route";

const browser = vi.hoisted(() => ({ cookie: "" }));
vi.mock("next/headers", () => ({ headers: async () => new Headers(browser) }));
vi.mock("geist/font/sans", () => ({ GeistSans: {} }));
vi.mock("./globals.css", () => ({}));
// An action runs all of its checks and then does nothing, so that everyone meets the same data.
vi.mock("@/lib/server/request", async (original) => {
  const real = await original();
  return { ...real, action: (need, schema, input) => real.action(need, schema, input, async () => "done") };
});
vi.stubEnv("__NEXT_EXPERIMENTAL_AUTH_INTERRUPTS", "true");

const STATUSES = { 200: "served", 202: "served", 401: "signed out", 403: "forbidden", 404: "not found" };
const RANKS = ["viewer", "designer", "admin", "owner"];

const propsOf = (input = {}) => ({ params: Promise.resolve(input), searchParams: Promise.resolve({}) });

function refusal({ message, digest }) {
  if (digest?.startsWith("NEXT_REDIRECT;replace;/failures/")) return { outcome: "served" };
  if (digest) return { outcome: STATUSES[digest.split(";").at(-1)] ?? digest };
  return { outcome: { signed: "signed out", not: "forbidden" }[message.match(/^You are (\w+)/)?.[1]] ?? message };
}

const callPage = (page) => (input) =>
  page(propsOf(input)).then((element) => {
    const text = JSON.stringify(element, (key, value) => (key === "type" || key === "_owner" ? undefined : value));
    return { outcome: "served", text };
  }, refusal);

async function callRoute(handler, method, input, params = input) {
  const request = new Request(`http://localhost/?${new URLSearchParams(input)}`, { method });
  const response = await handler(request, propsOf(params));
  return { outcome: STATUSES[response.status] ?? response.status, text: await response.text() };
}

async function callAction(action, input) {
  const { error } = await action(input);
  return error ? refusal({ message: error }) : { outcome: "served" };
}

/** These do act, so all but the first to be let in may be told that it is too late. */
async function callOperation({ method, path }, { body, ...params } = {}, { token }, ask) {
  const query = new URLSearchParams(Object.entries(params).filter(([key]) => !path.includes(key)));
  const url = `/api/v1${path.replace(/\{(\w+)}/, (_, key) => params[key])}?${query}`;
  const { status, json } = await ask(url, { method, body, authorization: `Bearer ${token}` });
  return { outcome: status === 409 ? "served" : (STATUSES[status] ?? status), text: JSON.stringify(json) };
}

const functionsIn = (modules, entry) =>
  Object.fromEntries(
    Object.entries(modules).flatMap(([path, exports]) =>
      Object.entries(exports).flatMap(([name, value]) =>
        typeof value === "function" ? [entry(path.slice(2), name, value)] : [],
      ),
    ),
  );

const callers = (named, call) =>
  Object.fromEntries(Object.entries(named).map(([name, one]) => [name, call(name, one)]));

const HANDLERS = {
  pages: functionsIn(import.meta.glob("./**/{page,layout}.tsx", { eager: true }), (path, name, page) => [
    name === "default" ? path : `${path} ${name}`,
    callPage(page),
  ]),
  routes: functionsIn(import.meta.glob("./**/route.ts", { eager: true }), (path, method, handler) => [
    `${method} ${path.replace("/route.ts", "")}`,
    (input) => callRoute(handler, method, input),
  ]),
  views: callers(VIEWS, (name) => (input) => callRoute(getView, "GET", input, { name })),
  actions: functionsIn(import.meta.glob("./actions/*.ts", { eager: true }), (_, name, action) => [
    name,
    (input) => callAction(action, input),
  ]),
  operations: callers(
    OPERATIONS,
    (_, operation) => (input, person, ask) => callOperation(operation, input, person, ask),
  ),
};

function outcomeFor(person, { role, reach, served = "served" }, agentsClient) {
  if (role === null) return "served";
  if (!person.role || role === "nobody") return "signed out";
  const reaches = person.client === null || reach === "own" || (reach === "agent" && person.client === agentsClient);
  return reaches && RANKS.indexOf(person.role) >= RANKS.indexOf(role) ? served : "forbidden";
}

it("has a line in test/expected-access.ts for every page, route, view, action and API operation", () => {
  for (const [kind, expected] of Object.entries(expectedAccess({})))
    expect.soft(Object.keys(expected).sort(), kind).toEqual(Object.keys(HANDLERS[kind]).sort());

  const sources = import.meta.glob(["../{app,components,lib}/**/*.{ts,tsx}", "!**/*.test.ts", "!**/generated/**"], {
    query: "?raw",
    import: "default",
    eager: true,
  });
  const withActions = Object.keys(sources).filter((path) => /["']use server["']/.test(sources[path]));
  expect(withActions.sort()).toEqual(Object.keys(import.meta.glob("./actions/*.ts")).sort());
});

describe("with two clients", () => {
  let team: Awaited<ReturnType<typeof twoClients>>;
  beforeEach(async () => {
    team = await twoClients();
  });

  it("serves each to those who may use it, refuses everyone else, and never shows another client's agent", {
    timeout: 180_000,
  }, async () => {
    const { keys, sessions, ask, people, ours, theirs } = team;
    provideRuntime({ ...keys, ...SERVICES, sessions, views: VIEWS, uploads: scratchFolder() });
    const strangers = [
      { cookie: "", token: "" },
      { cookie: people[0].cookie.replace(/=.*/, "=guessed"), token: "guessed" },
    ];
    const faults = [];
    for (const [kind, lines] of Object.entries(expectedAccess(ours))) {
      for (const [name, line] of Object.entries(lines)) {
        for (const person of [...strangers, ...people]) {
          browser.cookie = person.cookie;
          const { outcome, text = "" } = await HANDLERS[kind][name](line.input, person, ask);
          const expected = outcomeFor(person, line, ours.client);
          const hidden = [ours, theirs]
            .filter(({ client }) => person.client !== null && person.client !== client)
            .flatMap(({ client, name, agentId, failureId, repairId }) => [client, name, agentId, failureId, repairId]);
          const who = `${kind} ${name}, for ${person.role ?? "a stranger"} of ${person.client ?? "all"}`;
          if (outcome !== expected) faults.push(`${who}: ${outcome}, not ${expected}`);
          for (const word of hidden) if (text.includes(word)) faults.push(`${who}: shows ${word}`);
        }
      }
    }
    expect(faults).toEqual([]);
  });
});
