import { expect, it } from "vitest";
import { openSessions } from "@/lib/features/accounts/open-sessions";
import { SECRET } from "@/test/harness/views";
import { eventually, openWorkshop } from "@/test/harness/workshop";
import { startWarmUp, withWarmUp } from "./warm-up";

it("looks at the main pages as a viewer whom the real sessions do not know", async () => {
  const { db, addShop } = await openWorkshop();
  const { agentId } = await addShop();
  const sessions = await openSessions({ db, secret: SECRET });
  const seen = new Map();
  const warming = startWarmUp(db, async ({ url, headers: { cookie } }, response) => {
    seen.set(url, [(await withWarmUp(sessions).personOf(cookie)).role, await sessions.personOf(cookie)]);
    response.end("A page.");
  });
  await eventually(() => expect(seen.get(`/agents/${agentId}/versions`)).toEqual(["viewer", null]));
  await warming.stop();
  expect(await withWarmUp(sessions).personOf("warm-up=guessed")).toBeNull();
  expect(await db.session.count()).toBe(0);
});
