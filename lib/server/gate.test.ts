import fc from "fast-check";
import { afterEach, expect, it, vi } from "vitest";
import { LIMITS } from "@/lib/base/limits";
import { pathAfterSignIn } from "@/lib/features/accounts/path-after-sign-in";
import { cookieIn, serve } from "@/test/harness/served";
import { SECRET } from "@/test/harness/views";
import { eventually, scratchStore } from "@/test/harness/workshop";
import { checkEnvironment } from "./check-environment";

afterEach(() => vi.unstubAllEnvs());

async function site(pages) {
  const { db } = await scratchStore();
  const server = await serve({ db, secret: SECRET }, pages);
  const [setCookie] = await server.sessions.start("owner");
  return { ...server, db, setCookie, cookie: cookieIn([setCookie]) };
}

it("sends the signed-out to sign in, and lets through only what checks for itself", async () => {
  const { ask, cookie } = await site();
  const deep = await ask("/inbox?show=all", { accept: "text/html" });
  expect(deep).toMatchObject({ status: 303, headers: { location: "/sign-in?next=%2Finbox%3Fshow%3Dall" } });
  const closed = [
    ["GET", "/api/views/agents"],
    ["GET", "/api/dograh/1"],
    ["GET", "/_next/static/../../inbox"],
    ["POST", "/sign-in"],
    ["POST", "/api/dograh/%2e%2e/%2e%2e/inbox"],
    ["POST", "/api/auth/sign-up/email"],
  ];
  for (const [method, path] of closed) expect([path, (await ask(path, { method })).status]).toEqual([path, 401]);
  expect((await ask("/inbox", { cookie: `${cookie.slice(0, -8)}AAAAA%3D` })).status).toBe(401);
  expect((await ask("/inbox", { cookie })).json).toEqual({ page: "/inbox", cookie });
  expect((await ask("/api/dograh/1", { method: "POST", cookie })).json).toEqual({
    page: "/api/dograh/1",
    cookie: null,
  });
});

it("goes on from signing in to the page that was asked for, and never to another site", async () => {
  const { ask, cookie } = await site();
  expect((await ask("/sign-in?next=%2Finbox%3Fshow%3Dall", { cookie })).headers.location).toBe("/inbox?show=all");
  const pieces = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "\t",
    "\n",
    "@",
    ":",
    "?",
    "#",
    "%2f",
    "https:",
    "other.example",
  );
  const staysHere = (parts) => {
    const path = pathAfterSignIn(String(new URLSearchParams({ next: parts.join("") })));
    return new URL(path, "https://regraft.example").origin === "https://regraft.example";
  };
  fc.assert(fc.property(fc.array(pieces), staysHere), { seed: 1, numRuns: 5_000 });
});

it("refuses a change from another origin, and a name that it is not served under", async () => {
  const { ask, cookie, port } = await site();
  const own = `http://127.0.0.1:${port}`;
  for (const [method, path] of [
    ["POST", "/inbox"],
    ["PUT", "/api/uploads"],
  ]) {
    expect((await ask(path, { method, cookie, origin: own })).status).toBe(200);
    for (const origin of ["http://127.0.0.1:1", "null", "https://other.example"])
      expect((await ask(path, { method, cookie, origin, "x-forwarded-host": "other.example" })).status).toBe(403);
  }
  expect((await ask("/api/auth/sign-out", { method: "POST", cookie, origin: "null" })).status).toBe(403);
  expect((await ask("/", { cookie, host: "other.example" })).status).toBe(421);
  expect((await ask("/", { host: "other.example", accept: "text/html" })).text).toMatch(/^Regraft is not served/);
  expect((await ask("/", { cookie, host: "localhost:8080" })).status).toBe(200);
});

it("keeps to TLS when the public address has it", async () => {
  const plain = await site();
  expect(plain.setCookie).not.toContain("Secure");
  expect((await plain.ask("/sign-in")).headers).not.toHaveProperty("strict-transport-security");

  vi.stubEnv("REGRAFT_URL", "https://regraft.example/");
  const { ask, cookie, setCookie } = await site();
  expect(setCookie).toMatch(/^__Secure-.*HttpOnly; Secure; SameSite=Lax/);
  const post = (origin) => ask("/", { method: "POST", cookie, host: "regraft.example", origin });
  expect(await post("https://regraft.example")).toMatchObject({
    status: 200,
    headers: { "strict-transport-security": "max-age=31536000" },
  });
  expect((await post("http://regraft.example")).status).toBe(403);
});

it.each([
  ["REGRAFT_URL", "regraft.example"],
  ["REGRAFT_URL", "https://example.com/regraft"],
  ["REGRAFT_TRUSTED_PROXIES", "10.0.0.1, nginx"],
])("names %s when it is %s", (name, value) => {
  vi.stubEnv(name, value);
  expect(checkEnvironment).toThrow(name);
});

it("limits strangers' requests without holding up the signed-in or the health check", async () => {
  const { ask, cookie } = await site();
  for (let n = 0; n < LIMITS.requests.perAddress.count; n++) await ask("/inbox");
  const answers = [await ask("/inbox"), await ask("/inbox", { cookie }), await ask("/api/health")];
  expect(answers.map(({ status }) => status)).toEqual([429, 200, 200]);
});

it("is healthy only while the database answers, and says no more than that", async () => {
  const { ask, db } = await site();
  expect(await ask("/api/health", { host: "regraft:4180" })).toMatchObject({ status: 200, json: { status: "ok" } });
  await db.$executeRawUnsafe('ALTER TABLE "User" RENAME TO "Gone"');
  const { status, json } = await ask("/api/health");
  expect([status, json]).toEqual([503, { status: "unavailable" }]);
});

it("lets requests under way finish before it stops, even one whose caller has left", async () => {
  const held = [];
  const { ask, cookie, drain } = await site(async (_, response) => {
    await new Promise((finish) => held.push(finish));
    response.end('"released"');
  });
  const waiting = ask("/", { cookie });
  await eventually(() => expect(held).toHaveLength(1));
  const leaving = new AbortController();
  const left = ask("/", { method: "POST", cookie, signal: leaving.signal }).catch(() => {});
  await eventually(() => expect(held).toHaveLength(2));
  leaving.abort();
  await left;

  const stopped = vi.fn();
  const draining = drain(60_000).then(stopped);
  held[0]();
  expect((await waiting).json).toBe("released");
  expect(
    await ask("/", { cookie }).then(
      ({ status }) => status,
      () => 503,
    ),
  ).toBe(503);
  expect(stopped).not.toHaveBeenCalled();
  held[1]();
  await draining;
});
