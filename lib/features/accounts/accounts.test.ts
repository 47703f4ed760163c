import { afterEach, expect, it, vi } from "vitest";
import { LIMITS } from "@/lib/base/limits";
import { serve } from "@/test/harness/served";
import { OWNER, SECRET } from "@/test/harness/views";
import { scratchStore } from "@/test/harness/workshop";
import { LINK_MS, passwordLink } from "./password-links";
import { changeAccess, invite, removePerson, renewLink } from "./people";
import { bearerOf, createToken, revokeToken } from "./tokens";

const password = "a long password";
const profile = { name: "Owner", email: "owner@example.com" };
const DESIGNER = { name: "Designer", email: "designer@example.com", role: "designer", client: "Shops" };

const pathOf = (link) => link.replace(/^https?:\/\/[^/]+/, "");
const tokenOf = (link) => new URL(link).searchParams.get("token");

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function install() {
  const { db } = await scratchStore();
  const keys = { db, secret: SECRET };
  const server = await serve(keys);
  const join = (link, more = {}) => server.ask("/api/auth/join", { body: { token: tokenOf(link), password, ...more } });
  const signIn = (email, given = password, headers = {}) =>
    server.ask("/api/auth/sign-in", { body: { email, password: given }, ...headers });
  const audited = async () => (await db.auditEvent.findMany({ orderBy: { id: "asc" } })).map(({ summary }) => summary);
  return { ...server, db, keys, join, signIn, audited, who: server.sessions.personOf };
}

async function team() {
  const site = await install();
  await site.join(passwordLink(SECRET, "owner", LINK_MS.reset), { profile });
  return { ...site, invitation: await invite(site.keys, DESIGNER, "Owner") };
}

function later(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
}

it("signs the owner in by the printed link, until they set a password", async () => {
  const { ask, link, who, keys, signIn } = await install();
  const open = async () => (await ask(pathOf(link.url))).cookie;
  const [mine, fromTheLog] = [await open(), await open()];
  expect(await who(mine)).toEqual(OWNER);
  expect((await ask("/sign-in?token=guess")).cookie).toBeUndefined();
  await expect(invite(keys, DESIGNER, "Owner")).rejects.toThrow("Set your own password first");

  const { cookie } = await ask("/api/auth/password", { cookie: mine, body: { password, profile } });
  expect([await who(cookie), await who(fromTheLog), await open()]).toEqual([OWNER, null, undefined]);
  expect((await serve(keys)).link.url).toBeNull();
  expect(await who((await signIn(" Owner@Example.com")).cookie)).toEqual(OWNER);
});

it("ends the printed link after a day, and a session after thirty", async () => {
  const { ask, link, who } = await install();
  const { cookie } = await ask(pathOf(link.url));
  later(25 * 3_600_000);
  expect([(await ask(pathOf(link.url))).cookie, await who(cookie)]).toEqual([undefined, OWNER]);
  later(29 * 24 * 3_600_000);
  expect(await who(cookie)).toBeNull();
});

it("lets an invited person in once, with the access and the name that the owner gave", async () => {
  const { join, signIn, who, invitation, keys, db, audited } = await team();
  expect((await signIn(DESIGNER.email)).status).toBe(401);
  expect((await join(invitation, { password: "short" })).json.error.message).toContain("at least 10");
  expect((await join(invitation.replace(/=\w+/, "=owner"), { profile })).status).toBe(401);

  const wishes = { role: "admin", client: null, profile: { name: "Boss", email: "boss@example.com" } };
  const answers = await Promise.all([join(invitation, wishes), join(invitation, wishes)]);
  const joined = answers.filter(({ cookie }) => cookie);
  expect(joined).toHaveLength(1);
  expect(await who(joined[0].cookie)).toMatchObject({ name: "Designer", role: "designer", client: "Shops" });
  expect((await join(invitation)).status).toBe(401);
  await expect(invite(keys, DESIGNER, "Owner")).rejects.toThrow("already has this e-mail address");
  expect(JSON.stringify(await db.account.findMany())).not.toContain(password);
  expect((await audited()).slice(1)).toEqual([
    "Designer was invited as designer for the agents of Shops.",
    "Designer joined and chose a password.",
  ]);
});

it("refuses a link that was replaced or kept too long", async () => {
  const { join, invitation, keys, db } = await team();
  const { id } = await db.user.findFirstOrThrow({ where: { role: "designer" } });
  const renewed = await renewLink(keys, id, "Owner");
  expect((await join(invitation)).status).toBe(401);
  later(LINK_MS.invitation + 1_000);
  expect((await join(renewed)).status).toBe(401);
  vi.useRealTimers();
  expect((await join(renewed)).status).toBe(204);
});

it("applies a change of access and a removal at once, to sessions and tokens", async () => {
  const { join, invitation, who, keys, db, signIn, audited } = await team();
  const { cookie } = await join(invitation);
  const person = await who(cookie);
  const make = (role, client = "Shops") => createToken(keys, { name: role, role, client }, person);
  for (const beyond of [["admin"], ["viewer", null], ["viewer", "Clinics"]])
    await expect(make(...beyond)).rejects.toThrow("not allowed");
  const [reading, writing] = [await make("viewer"), await make("designer")];
  expect(JSON.stringify(await db.apiToken.findMany())).not.toContain(reading);

  await changeAccess(db, { userId: person.id, role: "viewer", client: "Shops" }, "Owner");
  expect(await who(cookie)).toMatchObject({ role: "viewer" });
  expect([await bearerOf(keys, reading), await bearerOf(keys, writing)]).toMatchObject([{ role: "viewer" }, null]);

  await removePerson(db, person.id, "Owner");
  expect([await who(cookie), await bearerOf(keys, reading)]).toEqual([null, null]);
  expect((await signIn(DESIGNER.email)).status).toBe(401);
  expect((await audited()).at(-1)).toBe("Designer was removed.");
  await expect(removePerson(db, "owner", "Owner")).rejects.toThrow("cannot be changed");
});

it("lets a person revoke their own tokens, and only the owner anyone's", async () => {
  const { join, invitation, who, keys, db } = await team();
  const person = await who((await join(invitation)).cookie);
  const make = async (name) => ({
    token: await createToken(keys, { name, role: "viewer", client: "Shops" }, person),
    ...(await db.apiToken.findFirstOrThrow({ where: { name } })),
  });
  const [first, second] = [await make("first"), await make("second")];
  const admin = { id: "admin", name: "Admin", role: "admin", client: null };
  await expect(revokeToken(db, first.id, admin)).rejects.toThrow("not allowed");
  expect(await bearerOf(keys, first.token)).not.toBeNull();
  await revokeToken(db, first.id, person);
  await revokeToken(db, second.id, { ...admin, id: "owner", role: "owner" });
  expect([await bearerOf(keys, first.token), await bearerOf(keys, second.token)]).toEqual([null, null]);
});

it("changes a password only for someone who knows the old one, and signs out", async () => {
  const { join, invitation, ask, who, signIn } = await team();
  const { cookie } = await join(invitation);
  const body = { password: "another long one" };
  expect((await ask("/api/auth/password", { body })).status).toBe(401);
  expect((await ask("/api/auth/password", { cookie, body })).status).toBe(403);
  const changed = await ask("/api/auth/password", { cookie, body: { ...body, current: password } });
  expect([await who(cookie), await who(changed.cookie)]).toMatchObject([null, { name: "Designer" }]);
  expect((await signIn(DESIGNER.email)).status).toBe(401);
  await ask("/api/auth/sign-out", { method: "POST", cookie: changed.cookie });
  expect(await who(changed.cookie)).toBeNull();
});

it("limits wrong passwords for an account, also when they come at once from many addresses", async () => {
  vi.stubEnv("REGRAFT_TRUSTED_PROXIES", "127.0.0.0/8");
  const { signIn, join } = await team();
  const { count, minutes } = LIMITS.wrongPasswords.perAccount;
  const guess = (_, n) => signIn(profile.email, "wrong", { "x-forwarded-for": `192.0.2.${n}` });
  const answers = await Promise.all(Array.from({ length: count + 3 }, guess));
  expect(answers.filter(({ status }) => status === 401)).toHaveLength(count);
  expect(await signIn(profile.email)).toMatchObject({ status: 429, headers: { "retry-after": expect.any(String) } });
  expect((await join(passwordLink(SECRET, "owner", LINK_MS.reset), { profile })).status).toBe(204);
  later(minutes * 60_000);
  expect((await signIn(profile.email)).status).toBe(204);
});

it.each([
  ["", 429],
  ["10.0.0.1", 429],
  ["127.0.0.1", 401],
])("limits an address, and believes a forwarded one only from a named proxy (%s)", async (proxies, elsewhere) => {
  vi.stubEnv("REGRAFT_TRUSTED_PROXIES", proxies);
  const { signIn } = await install();
  // Too long to be hashed, which keeps this quick. The sender's own claim comes first, and the proxy adds the truth.
  const guess = (n, from) =>
    signIn(`${n}@example.com`, "x".repeat(200), { "x-forwarded-for": `198.51.100.${n}, ${from}` });
  for (let n = 0; n < LIMITS.wrongPasswords.perAddress.count; n++)
    expect((await guess(n, "192.0.2.1")).status).toBe(401);
  expect((await guess(99, "192.0.2.1")).status).toBe(429);
  expect((await guess(99, "192.0.2.2")).status).toBe(elsewhere);
});
