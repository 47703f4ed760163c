import { expect, it, vi } from "vitest";
import { startSession } from "@/lib/auth/sessions";
import { VIEWS } from "@/lib/server/areas/all";
import { provideRuntime } from "@/lib/server/runtime";
import { scratchFolder, scratchStore } from "@/test/workshop";

const browser = vi.hoisted(() => ({ cookie: "" }));
vi.mock("next/headers", () => ({ headers: async () => new Headers(browser) }));
vi.mock("geist/font/sans", () => ({ GeistSans: {} }));
vi.mock("./globals.css", () => ({}));

const modules = import.meta.glob(["./**/{page,layout}.tsx", "./**/route.ts", "./actions/*.ts"], { eager: true });
const handlers = Object.entries(modules).flatMap(([path, exports]) =>
  Object.entries(exports).flatMap(([name, value]) => (typeof value === "function" ? [[`${path} ${name}`, value]] : [])),
);

/** Calls a page, a route or an action directly, as if the server's own gate had let the request through. */
async function answerOf(handler) {
  const props = {
    params: Promise.resolve({ id: "none", name: "agents", number: "1" }),
    searchParams: Promise.resolve({}),
  };
  const answer = await handler({ ...props, url: "http://localhost/" }, props).catch((error) => ({
    error: error.message,
  }));
  return answer instanceof Response ? answer.text() : (answer.error ?? "served");
}

async function signIn() {
  const keys = { db: (await scratchStore()).db, secret: Buffer.alloc(32) };
  provideRuntime({ ...keys, views: VIEWS, uploads: scratchFolder() });
  return { db: keys.db, cookie: (await startSession(keys)).split(";")[0] };
}

it.each(handlers)("%s refuses the signed-out, and only them", async (_name, handler) => {
  const { cookie } = await signIn();
  for (browser.cookie of ["", cookie.replace(/=.*/, "=guessed")])
    expect(await answerOf(handler)).toContain("signed out");
  browser.cookie = `other=1; ${cookie}`;
  expect(await answerOf(handler)).not.toContain("signed out");
});

it("refuses a session that has expired", async () => {
  const { db, cookie } = await signIn();
  browser.cookie = cookie;
  await db.session.updateMany({ data: { expiresAt: new Date(0) } });
  expect(await answerOf(modules["./page.tsx"].default)).toContain("signed out");
});
