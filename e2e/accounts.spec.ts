import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { expect } from "@playwright/test";
import { shopFiles } from "@/test/fixtures/bike-shop";
import { addAgent, button, test } from "./fixtures";
import { consoleErrors, inspect } from "./inspect";
import { startTlsProxy } from "./tls-proxy";

const PASSWORD = "a long password";

async function fill(scope, fields) {
  for (const [label, text] of Object.entries(fields)) await scope.getByLabel(label, { exact: true }).fill(text);
}

async function setOwnerPassword(page, origin) {
  await page.goto(`${origin}/settings/account`);
  await fill(page, { "Your name": "The owner", "E-mail address": "owner@example.com", "New password": PASSWORD });
  await button(page, "Save password").click();
  await expect(button(page, /^The owner: /)).toBeVisible();
}

async function signIn(page, email, password) {
  await fill(page, { "E-mail address": email, Password: password });
  await button(page, "Sign in").click();
}

async function signOut(page) {
  await button(page, /theme and account/).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Regraft" })).toBeVisible();
}

test("the owner invites a designer for one client, who makes a token and is then removed", async ({
  start,
  page,
  browser,
  request,
}) => {
  const { link, origin } = await start("--examples");
  await page.goto(link);
  await setOwnerPassword(page, origin);
  await inspect(page, "account");
  await page.getByRole("link", { name: "People" }).click();
  await button(page, /Change the client of/)
    .first()
    .click();
  await fill(page.getByRole("dialog"), { Client: "<b>Shops</b>" });
  await button(page, "Save").click();
  await button(page, "Invite").click();
  await fill(page, { Name: "A designer", "E-mail address": "designer@example.com" });
  await page.getByLabel("Role").selectOption("Designer");
  await page.getByRole("combobox", { name: "Agents" }).selectOption("<b>Shops</b>");
  await inspect(page, "invite");
  await button(page, "Make the link").click();
  const invitation = await page.getByLabel("Link to pass on").inputValue();
  await inspect(page, "invitation");
  await page.keyboard.press("Escape");
  await inspect(page, "people");
  const { agents } = await (await page.request.get(`${origin}/api/views/people`)).json();

  const guest = await (await browser.newContext()).newPage();
  await guest.goto(invitation);
  await fill(guest, { "New password": PASSWORD });
  await inspect(guest, "join");
  await button(guest, "Save and sign in").click();
  await expect(guest.getByRole("main")).toContainText(agents[0].name);
  await expect(guest.getByRole("main")).not.toContainText(agents[1].name);
  for (const path of [`/agents/${agents[1].id}`, "/settings/people"]) {
    await guest.goto(origin + path);
    await expect(guest.getByText("You are not allowed to see this")).toBeVisible();
    await inspect(guest, `no-access-${path.split("/")[1]}`);
  }

  await guest.goto(`${origin}/settings/tokens`);
  await button(guest, "New token").click();
  await expect(guest.getByLabel("Role").getByRole("option")).toHaveText(["Viewer", "Designer"]);
  await fill(guest, { Name: "Nightly import" });
  await button(guest, "Make the token").click();
  const headers = { authorization: `Bearer ${await guest.getByLabel("Token", { exact: true }).inputValue()}` };
  const listAgents = () => request.get(`${origin}/api/v1/agents`, { headers });
  expect((await (await listAgents()).json()).items).toMatchObject([{ id: agents[0].id }]);
  await guest.keyboard.press("Escape");
  await inspect(guest, "tokens");

  await button(page, "Manage A designer").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await button(page, "Remove").click();
  await expect(guest).toHaveURL(/\/sign-in/);
  expect((await listAgents()).status()).toBe(401);
  await guest.goto(invitation);
  await expect(guest.getByRole("heading", { name: "This link is out of date" })).toBeVisible();
  await guest.context().close();
});

test("a locked-out owner recovers while the server runs, and a deep link survives signing in", async ({
  server,
  page,
}) => {
  await setOwnerPassword(page, server.origin);
  await signOut(page);
  await page.goto(server.link);
  await expect(page.getByText("This link is out of date")).toBeVisible();

  await page.goto(server.run("recover", "--port", server.port).match(/http\S+/)[0]);
  await fill(page, { "New password": "a new long password" });
  await button(page, "Save and sign in").click();
  await signOut(page);

  await page.goto(`${server.origin}/inbox?show=all#top`);
  await signIn(page, "owner@example.com", PASSWORD);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("the password is wrong");
  await inspect(page, "sign-in");
  await signIn(page, "owner@example.com", "a new long password");
  await expect(page).toHaveURL(`${server.origin}/inbox?show=all#top`);
});

test("a request under way finishes after SIGTERM, while no new one is taken", async ({ server, context, request }) => {
  const [{ name, value }] = await context.cookies();
  const headers = { cookie: `${name}=${value}`, expect: "100-continue" };
  const upload = httpRequest(`${server.origin}/api/uploads`, { method: "PUT", headers });
  await once(upload, "continue");
  const stopped = server.stop();
  const isHealthy = () =>
    request.get(`${server.origin}/api/health`).then(
      (answer) => answer.ok(),
      () => false,
    );
  await expect.poll(isHealthy).toBe(false);
  const [response] = await once(upload.end("text"), "response");
  expect(response.resume().statusCode).toBe(200);
  await stopped;
});

test.describe("behind a TLS proxy", () => {
  test.use({ ignoreHTTPSErrors: true });

  test("uploads and actions work, with a secure cookie and under the content policy", async ({
    start,
    variables,
    page,
    context,
  }) => {
    const proxy = await startTlsProxy();
    Object.assign(variables, { REGRAFT_URL: proxy.url, REGRAFT_TRUSTED_PROXIES: "127.0.0.1" });
    const errors = consoleErrors(page);
    const { link } = await start("--port", String(proxy.upstreamPort));

    const headers = await (await page.goto(link)).allHeaders();
    expect(page.url()).toBe(`${proxy.url}/`);
    expect(headers["strict-transport-security"]).toContain("max-age");
    expect(await context.cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: "Lax" }]);
    await addAgent(page, shopFiles());
    await expect(page.getByRole("heading", { name: "Bike shop" })).toBeVisible();
    await expect(page.locator(".react-flow__node").first()).toBeVisible();
    expect(errors).toEqual([]);

    await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow("Content Security Policy");
    const upload = (origin) => page.request.put(`${proxy.url}/api/uploads`, { headers: { origin }, data: "text" });
    expect((await upload(proxy.url)).status()).toBe(200);
    expect((await upload(proxy.url.replace("https", "http"))).status()).toBe(403);
    proxy.close();
  });
});
